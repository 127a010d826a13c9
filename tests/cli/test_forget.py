"""A forgotten document leaves no trace in the store, and does not come back."""

import json
import os
import pty
import random
import re
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest
from chat_server import chat_lines
from conftest import PROJECT
from conversation_checks import EPOCH, TIME, lines, zipped
from fact_server import observation, relation
from traces import tables, traces

OTHER = {"other.md": "Ivo Brandt works at Globex Labs. The kiln is cold."}
NOTE = "---\ntitle: Zqxjvwa\ntag: Zqxjvwb\n---\n# Zqxjvwc\n\nIvo Brandt knows Lena Zqxjvwd.\n"
CHAT = chat_lines("Lena Zqxjvwe works at Zqxjvw Holdings.", "I live in Zqxjvwton.", speaker="Lena Zqxjvwe")
MAIL = "From: Lena Zqxjvw <zqxjvw@example.org>\nDate: 5 Mar 2024 10:00 +0000\nSubject: Zqxjvw\n\nMy Zqxjvw.\n"
WHATSAPP = "25/03/2024, 10:00 - Lena Zqxjvw: I work at Zqxjvw Ltd.\n25/03/2024, 10:01 - Mara Voss: Fine.\n"


def noise(size, seed=1):
    """Text that compresses so badly that its objects are files."""
    digits = random.Random(seed).randbytes(size // 2).hex()
    return "".join(f"Zqxjvw {digits[at : at + 400]}\n\n" for at in range(0, len(digits), 400))


def slack():
    def day(second, text, user):
        return [{"type": "message", "user": user, "ts": f"{EPOCH + second}.000200", "text": text}]

    files = {
        "users.json": [{"id": "U1", "real_name": "Wren Marsh"}, {"id": "U2", "real_name": "Lena Zqxjvw"}],
        "channels.json": [{"id": "C1", "name": "general"}, {"id": "C2", "name": "zqxjvw"}],
        "general/2024-03-05.json": day(0, "Hello.", "U1"),
        "zqxjvw/2024-03-05.json": day(1, "Zqxjvw one.", "U2"),
        "zqxjvw/2024-03-06.json": day(86400, "Zqxjvw two.", "U2"),
    }
    return {f"slack/{name}": json.dumps(records) for name, records in files.items()}


def mailbox():
    plain = "From: bo@example.org\nSubject: Glaze\n\nIt crawled.\n"
    return "".join(f"From x Tue Mar  5 10:00:00 2024\n{mail}\n" for mail in (MAIL, plain))


SOURCES = {
    "note": {"zqxjvw.md": NOTE},
    "chat": {"zqxjvw/chat.jsonl": CHAT},
    "mail": {"zqxjvw.eml": MAIL},
    "mailbox": {"inbox.mbox": mailbox()},
    "member": {"notes.zip": zipped({"zqxjvw.md": NOTE, "stays.md": "It stays."})},
    "whatsapp": {"WhatsApp Chat with Zqxjvw.txt": WHATSAPP, "WhatsApp Chat with Bo.txt": WHATSAPP[-39:]},
    "whatsapp zip": {"WhatsApp Chat with Zqxjvw.zip": zipped({"WhatsApp Chat with Zqxjvw.txt": WHATSAPP})},
    "slack": slack(),
    "slack zip": {"slack.zip": zipped(slack())},
    "long": {"zqxjvw.md": noise(700_000)},
}


def secret_id(recount):
    return recount.search("Zqxjvw Zqxjvwc", "--by", "keyword")[0]["document"]


def assert_gone(recount):
    assert traces(recount) == []
    recount.run("check")


def ids(recount):
    return {row["id"] for row in recount.rows("documents")}


@pytest.mark.in_folder
def test_every_table_is_erased_or_declared_free_of_content(recount):
    scripts = "".join(path.read_text() for path in (PROJECT / "src/store/erasure").glob("*.sql"))
    declared = re.findall(r"^-- (?:Erased by code|Free of content|Given by the user): (.*)", scripts, re.M)
    handled = {*re.findall(r"DELETE FROM (\w+)", scripts), *", ".join(declared).split(", ")}
    handled -= set(re.findall(r"CREATE TEMP TABLE (\w+)", scripts))
    recount.run("remember", "A note.")
    with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as catalog:
        assert {name for name, kind in tables(catalog).items() if kind != "shadow"} == handled


@pytest.mark.parametrize("kind", SOURCES)
def test_no_trace_stays_or_comes_back_until_the_tombstone_is_lifted(recount, write, kind):
    folder = write(OTHER | SOURCES[kind])
    recount.ingest(folder)
    recount.ingest(folder)
    before, secret = ids(recount), secret_id(recount)
    assert {"objects", "chunks"} <= set(traces(recount))
    recount.run("forget", secret, "--yes")
    assert_gone(recount)
    for path in folder.rglob("*"):
        os.utime(path)
    for options in ([], ["--exclude", "*qxjvw.md"], ["--timezone", "Asia/Tokyo"]):
        recount.ingest(folder, *options)
        assert_gone(recount)
        assert ids(recount) == before - {secret}
    assert any("forgotten" in (row["reason"] or "") for row in recount.listed("materials"))
    assert recount.found("kiln") == ["other.md"]
    assert recount.json("forget", "--lift", secret)["lifted"] == [secret]
    recount.ingest(folder)
    assert ids(recount) == before


@pytest.mark.parametrize("kind", ["note", "mailbox", "whatsapp zip"])
def test_a_file_that_was_ingested_alone_is_forgotten_by_its_path(recount, write, kind):
    (path,) = write(SOURCES[kind]).iterdir()
    recount.ingest(path, "--meta", "case=Zqxjvw")
    assert recount.json("forget", path, "--yes")["originals"] == [str(path)]
    assert recount.json("forget", path)["already_forgotten"]
    assert recount.ingest(path)["materials"]["skipped"] == 1
    assert_gone(recount)
    assert ids(recount) == set()
    recount.run("forget", "--lift", path)
    assert recount.ingest(path)["documents"]["new"] > 0


def test_earlier_versions_go_also_of_a_file_that_was_deleted_and_withdrawn(recount, write):
    recount.ingest(write(OTHER | {"zqxjvw.jsonl": CHAT}))
    folder = write({"zqxjvw.jsonl": chat_lines("Nothing to see.")})
    recount.ingest(folder)
    recount.run("withdraw", folder / "zqxjvw.jsonl")
    (folder / "zqxjvw.jsonl").unlink()
    recount.ingest(folder)
    recount.run("forget", folder / "zqxjvw.jsonl", "--yes")
    assert_gone(recount)


def test_an_older_and_a_newer_export_leave_no_trace(recount, write):
    for folder in ("first", "second"):
        recount.ingest(write(SOURCES["whatsapp"] | slack(), folder))
    recount.run("forget", *{hit["document"] for hit in recount.search("Zqxjvw")}, "--yes")
    assert_gone(recount)
    longer = WHATSAPP + "26/03/2024, 10:00 - Lena Zqxjvw: More.\n"
    recount.ingest(write({"WhatsApp Chat with Zqxjvw.txt": longer}, "third"))
    assert_gone(recount)


def test_a_fork_does_not_bring_a_conversation_back(recount, write):
    def said(number, text, session):
        head = {"parentUuid": None, "type": "user", "message": {"content": text}, "cwd": "/src/kiln"}
        return head | {"uuid": f"u{number}", "sessionId": session, "timestamp": TIME}

    recount.ingest(write({"projects/-src-kiln/s1.jsonl": lines(said(1, "Zqxjvw", "s1"))}))
    recount.run("forget", secret_id(recount), "--yes")
    fork = lines(said(1, "Zqxjvw", "s2"), said(2, "glaze", "s2"))
    recount.ingest(write({"projects/-src-kiln/s2.jsonl": fork}))
    assert recount.search("glaze")
    assert_gone(recount)


@pytest.mark.parametrize("text", [NOTE, noise(700_000)], ids=["short", "long"])
def test_a_changed_or_renamed_file_is_skipped(recount, write, text):
    folder = write({"a.md": text})
    recount.ingest(folder, "--through", "index")
    recount.run("forget", folder / "a.md", "--yes")
    write({"a.md": text + "More.", "zqxjvw moved.md": text})
    assert recount.ingest(folder, "--dry-run")["materials"]["skipped"] >= 1
    assert recount.ingest(folder)["materials"]["skipped"] == 2
    assert_gone(recount)


def test_kept_copies_go_when_forgotten_or_deleted(recount, write):
    picture = b"\x89PNG\r\n\x1a\n\0\0Zqxjvw"
    folder = write(OTHER | {"zqxjvw.png": picture, "b.png": picture + b"b"})
    assert recount.ingest(folder)["materials"]["delayed"] == 2
    (folder / "b.png").unlink()
    recount.ingest(folder)
    recount.run("forget", folder / "zqxjvw.png", "--yes")
    recount.ingest(folder)
    assert_gone(recount)


def test_a_note_is_forgotten_by_its_key(recount):
    recount.run("remember", "Lena Zqxjvw lives in Porto.", "--key", "zqxjvw")
    recount.run("forget", "zqxjvw", "--yes")
    assert "--lift" in recount.run("remember", "Lena Zqxjvw lives in Porto.", status=1).stderr
    assert_gone(recount)
    recount.run("remember", "Another text.", "--key", "zqxjvw")
    assert recount.search("another")


def test_copies_are_named_and_stay_whole(recount, write):
    text = "Lena Zqxjvw works at Acme Robotics. She said that the merger will be announced on Friday."
    reply = f"From: bo@example.org\nSubject: Re\n\nThanks.\n\n> {text[:50]}\n> {text[50:]}\n"
    folder = write(OTHER | {"a.md": text, "copy.md": text, "reply.eml": reply.replace("t\n> h", "th")})
    recount.ingest(folder)
    plan = recount.json("forget", folder / "a.md", "--dry-run")
    assert [(os.path.basename(copy["source"]), copy["same_bytes"]) for copy in plan["copies"]] == [
        ("copy.md", True),
        ("reply.eml", False),
    ]
    assert len(ids(recount)) == 4
    printed = recount.run("forget", folder / "a.md", "--yes").stdout
    assert all(name in printed for name in ("Erased", "copy.md", "reply.eml", "stays on disk"))
    assert (folder / "a.md").read_text() == text
    recount.ingest(folder, "--timezone", "Asia/Tokyo")
    assert sorted(recount.found("merger")) == ["copy.md", "reply.eml"]
    assert "Lena Zqxjvw works for Acme Robotics." in [fact["statement"] for fact in recount.rows("facts")]
    recount.run("check")


def test_a_skill_that_only_it_showed_goes(recount, write):
    folder = write({"a.md": "I debugged the Kubernetes cluster.", "b.md": "I wrote a parser in Rust."})
    recount.ingest(folder)
    assert "skills" in traces(recount, b"kubernetes")
    recount.run("forget", folder / "a.md", "--yes")
    assert traces(recount, b"kubernetes") == []
    assert "Rust" in [skill["name"] for skill in recount.json("skills")["skills"]]
    recount.run("check")


def test_it_erases_only_with_consent(recount, write):
    path = write({"a.md": NOTE}) / "a.md"
    recount.ingest(path)
    assert "--yes" in recount.run("forget", path, status=2).stderr
    recount.run("forget", path, "unknown", "--yes", status=1)
    recount.run("forget", path.parent, "--yes", status=1)
    for reply, left in ((b"\n", 1), (b"Y\n", 0)):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, reply)
        done = subprocess.run(recount.argv("forget", path), stdin=terminal, capture_output=True, check=False)
        os.close(keyboard)
        os.close(terminal)
        assert b"Would erase" in done.stderr
        assert (done.returncode, len(ids(recount))) == (left, left)


def test_vectors_and_waiting_jobs_go(recount, write, service):
    folder = write(OTHER | {"chat.jsonl": CHAT})
    recount.ingest(folder)
    service.close()
    recount.ingest(write({"late.md": "Zqxjvw again.", "later.md": "Glaze."}), status=None)
    recount.run("forget", folder / "chat.jsonl", folder / "late.md", "--yes")
    assert_gone(recount)
    assert recount.json("status")["pending"]["embed"] == 1


@pytest.fixture
def reader(script):
    """A model that finds a fact in CHAT."""
    script.assertions["Lena Zqxjvwe works at Zqxjvw Holdings."] = [
        relation("Lena Zqxjvwe", "works_for", "Zqxjvw Holdings")
    ]
    return script


def test_a_models_replies_go(recount, write, reader):
    folder = write(OTHER | {"chat.jsonl": CHAT})
    recount.ingest(folder)
    assert {"extractions", "interpretations", "mentions"} <= set(traces(recount))
    recount.run("forget", folder / "chat.jsonl", "--yes")
    assert_gone(recount)
    assert traces(recount, b"globex")
    assert recount.ingest(folder)["model_calls"] == 0


def test_what_a_model_took_from_it_for_another_claim_goes(recount, write, script):
    works, quit_job = "Ada Lee works at Zqxjvw.", "Ada Lee quit her job."
    script.assertions[works] = [relation("Ada Lee", "works_for", "Zqxjvw")]
    script.assertions[quit_job] = [observation("Ada Lee", "works_for", "quit her job", aspect="ends")]
    script.verdicts[quit_job] = ("ends", "Ada Lee works for Zqxjvw.")
    recount.ingest(write({"a.jsonl": chat_lines(works)}))
    folder = write({"b.jsonl": chat_lines(quit_job, day="2023-01-01")})
    recount.ingest(folder)
    assert [fact["holds"] for fact in recount.rows("facts")] == ["past"]
    recount.run("forget", folder / "a.jsonl", "--yes")
    assert_gone(recount)
    assert recount.json("work")["model_calls"] > 0
    assert_gone(recount)


def test_a_models_reasons_about_its_entities_go(recount, write, script):
    works, lives = "Ada Lee works at Zqxjvw.", "Ada Lee lives in Porto."
    script.assertions[works] = [relation("Ada Lee", "works_for", "Zqxjvw")]
    script.assertions[lives] = [relation("Ada Lee", "lives_in", "Porto")]
    script.names["Ada Lee"] = ("Ada Lee", "the one at Zqxjvw")
    recount.ingest(write({"a.md": works}))
    folder = write({"b.md": lives})
    recount.ingest(folder)
    recount.run("forget", folder / "a.md", "--yes")
    assert_gone(recount)
    assert recount.json("work")["model_calls"] == recount.json("rebuild")["changed"] == 0
    assert [fact["statement"] for fact in recount.rows("facts")] == ["Ada Lee lives in Porto."]


@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_reply_that_comes_after_the_forgetting_is_not_saved(recount, write, model, reader, step):
    path = write({"chat.jsonl": CHAT}) / "chat.jsonl"
    forgotten = threading.Event()

    def forget_meanwhile(body):
        if len(model.requests) == step:
            recount.run("forget", path, "--yes")
            forgotten.set()
        return reader.reply_to(body)

    model.intercept = forget_meanwhile
    recount.ingest(path)
    assert forgotten.is_set()
    assert_gone(recount)


@pytest.mark.parametrize(
    "point",
    [
        "DELETE ON evidence",
        "DELETE ON entities",
        "DELETE ON objects",
        "INSERT ON properties WHEN NEW.name = 'scrub due' AND NEW.value = ''",
    ],
)
@pytest.mark.in_folder
def test_the_next_command_that_writes_finishes_one_that_failed(recount, write, point):
    folder = write(OTHER | {"zqxjvw.jsonl": CHAT})
    recount.ingest(folder)
    recount.sql(f"CREATE TRIGGER fault BEFORE {point} BEGIN SELECT RAISE(ABORT, 'fault'); END")
    recount.run("forget", folder / "zqxjvw.jsonl", "--yes", status=1)
    assert not recount.search("Zqxjvw")
    recount.sql("DROP TRIGGER fault")
    recount.run("check")
    recount.run("retry")
    assert_gone(recount)


@pytest.mark.in_folder
def test_a_kill_at_any_time_leaves_all_or_nothing(recount, write, tmp_path):
    folder = write(OTHER | {"zqxjvw.md": NOTE + noise(700_000)})
    recount.ingest(folder)
    shutil.copytree(recount.store, tmp_path / "before")
    start = time.monotonic()
    recount.run("forget", folder / "zqxjvw.md", "--yes")
    seconds = time.monotonic() - start
    for tenth in range(1, 10):
        shutil.rmtree(recount.store)
        shutil.copytree(tmp_path / "before", recount.store)
        with recount.start("forget", folder / "zqxjvw.md", "--yes") as process:
            time.sleep(seconds * tenth / 10)
            process.kill()
        recount.run("check")
        recount.run("work")
        assert recount.search("Zqxjvw") or traces(recount) == []


@pytest.mark.in_folder
def test_a_reader_holds_up_the_end_and_a_kill_then_loses_nothing(recount, write, eventually):
    folder = write(OTHER | {"zqxjvw.md": NOTE})
    recount.ingest(folder)
    with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM documents").fetchall()
        with recount.start("forget", folder / "zqxjvw.md", "--yes") as process:
            eventually(lambda: recount.run("show", folder / "zqxjvw.md", status=None).returncode == 1)
            assert process.poll() is None
            process.kill()
        reader.rollback()
        recount.run("remember", "Anything.")
        assert_gone(recount)


def test_an_exported_folder_is_named_as_a_surviving_copy(recount, write, tmp_path):
    folder = write({"a.md": "A quince tree.", "b.md": "A pear tree."})
    recount.ingest(folder)
    recount.run("export", "tree", tmp_path / "out")
    assert str(tmp_path / "out") in recount.run("forget", folder / "a.md", "--yes").stdout
