"""`reconvert`: a newer converter makes a new representation beside the old."""

import os
import signal
import zipfile

NOTE = "# Kiln\n\nIt fires to cone six.\n\n# Glaze\n\nIt crawls when thick.\n"
REWORD = "output.write_text(text.replace('crawls', 'beads'))"
PROVIDED = ("--set", "convert.order.md=docling,native")


def age(recount):
    """As if an earlier release had made the store."""
    recount.sql("UPDATE representations SET converter = substr(converter, 1, instr(converter, '/')) || '0'")


def moves(answer):
    return [(group["from"], group["to"], group["count"]) for group in answer["conversions"]]


def converters_check(recount, *args):
    return next(check for check in recount.json("doctor", *args)["checks"] if check["name"] == "converters")


def test_the_old_representation_stays_and_unchanged_chunks_keep_their_vectors(
    recount, service, programs, write
):
    file = write({"a.md": NOTE}) / "a.md"
    recount.ingest(file)
    old = recount.search("crawls", "--by", "keyword")[0]
    native = recount.json("show", file)["converter"]
    file.unlink()
    service.embedded.clear()
    programs.script("docling", REWORD)

    answer = recount.json("reconvert", *PROVIDED)

    assert moves(answer) == [(native, "docling/1.0", 1)]
    assert (answer["documents"]["changed"], answer["chunks"]) == (1, {"new": 1, "reused": 1})
    assert ["beads" in text for text in service.embedded] == [True]
    assert recount.found("crawls", "--by", "keyword") == []
    history = recount.json("show", file)["versions"]
    assert [(row["converter"], row["current"]) for row in history] == [("docling/1.0", True), (native, False)]
    assert recount.run("show", file).stdout.count("(shown)") == 1
    assert recount.json("show", old["id"])["text"] == old["text"]
    earlier = recount.json("show", file, "--converter", "markdown")
    assert (earlier["converter"], earlier["markdown"]) == (native, NOTE)
    assert "never converted" in recount.run("show", file, "--converter", "marker", status=1).stderr
    assert recount.run("reconvert", *PROVIDED).stdout == "Nothing needs converting again.\n"
    recount.run("check")


def test_all_but_the_converter_is_kept(recount, write):
    folder = write(
        {
            "undated.md": "No date here.",
            "dated.md": "---\ndate: 2024-03-05 09:00\nkiln: small\n---\nFired.",
            "talk.jsonl": '{"speaker": "Ada", "text": "Hello", "time": "2024-03-05 10:00"}',
            "long.txt": "".join(f"Line {i} of a long log.\n\n" for i in range(30_000)),
        }
    )
    with zipfile.ZipFile(folder / "z.zip", "w") as archive:
        archive.writestr("inner.html", "<p>In an archive.</p>")
    os.utime(folder / "undated.md", (1_600_000_000, 1_600_000_000))
    recount.ingest(
        folder, "--role", "other", "--timezone", "Asia/Tokyo", "--meta", "kiln=big", "--owner", "Ada"
    )
    recount.run("remember", "The gate code is 4711.", "--key", "gate/2024-01-02")
    recount.run("remember", "A note without a key.")
    before = recount.rows("documents"), recount.rows("passages")
    age(recount)
    assert converters_check(recount)["detail"].startswith("7 documents have an outdated converter")
    assert recount.ingest(folder)["documents"]["changed"] == 0

    answer = recount.json("reconvert")

    assert (answer["documents"]["unchanged"], answer["chunks"]["new"]) == (7, 0)
    assert (recount.rows("documents"), recount.rows("passages")) == before
    assert converters_check(recount)["status"] == "ready"
    recount.run("check")


def test_documents_can_be_chosen_and_a_dry_run_changes_nothing(recount, write):
    folder = write({"a.md": "One.", "b.md": "Two.", "c.txt": "Three."})
    recount.ingest(folder)
    age(recount)
    assert "a.md and 1 more: markdown/0 -> markdown/" in recount.run("reconvert", "--dry-run").stdout
    assert [move[0] for move in moves(recount.json("reconvert", "--where", "file_type=txt"))] == ["text/0"]
    assert moves(recount.json("reconvert", "a.md", "./a.md", cwd=folder))[0][2] == 1
    assert "--force" in recount.run("reconvert", folder / "a.md").stderr
    assert recount.json("reconvert")["conversions"][0]["example"] == str(folder / "b.md")
    assert recount.json("reconvert", "--force")["materials"]["processed"] == 3
    assert "nothing called" in recount.run("reconvert", "d.md", status=1).stderr


def test_a_failure_leaves_the_old_text(recount, programs, write):
    folder = write({"a.md": NOTE, "bad.md": "Poison.", "blank.md": "Void."})
    recount.ingest(folder)
    programs.script(
        "docling", f"assert 'Poison' not in text, 'choked'\ntext = text.replace('Void.', '')\n{REWORD}"
    )
    recount.settings["convert.order.md"] = "docling"

    answer = recount.json("reconvert", status=3)

    bad, blank = answer["failures"]
    assert (bad["source"], "choked" in bad["reason"]) == (str(folder / "bad.md"), True)
    assert "no text" in blank["reason"]
    assert [recount.found(word) for word in ("beads", "poison", "void")] == [
        ["a.md"],
        ["bad.md"],
        ["blank.md"],
    ]
    assert {row["status"] for row in recount.listed("materials")} == {"processed"}
    assert "keeps the text" in recount.run("reconvert", status=3).stdout


def test_a_provider_that_gave_way_is_tried_again_only_when_it_is_new_or_forced(recount, programs, write):
    recount.settings["convert.order.md"] = "docling,native"
    recount.ingest(write({"a.md": NOTE}))
    assert moves(recount.json("reconvert")) == []
    programs.script("docling", "sys.exit('choked')")
    assert converters_check(recount)["status"] == "degraded"
    assert "choked" in recount.run("reconvert").stdout
    assert "choked" in recount.listed("materials")[0]["reason"]
    assert (moves(recount.json("reconvert")), len(programs.calls)) == ([], 1)
    recount.run("reconvert", "--force")
    assert len(programs.calls) == 2
    programs.script("docling", REWORD, version="2.0")
    assert moves(recount.json("reconvert"))[0][1] == "docling/2.0"
    assert recount.listed("materials")[0]["reason"] is None


def test_a_providers_text_goes_only_when_the_order_says_so(recount, programs, write):
    programs.script("docling", REWORD)
    folder = write({"a.md": NOTE, "b.tiff": b"\0\1Picture"})
    recount.ingest(folder, *PROVIDED, "--set", "convert.order.tiff=docling")
    (programs.folder / "docling").unlink()
    assert moves(recount.json("reconvert", *PROVIDED)) == []
    assert [move[::2] for move in moves(recount.json("reconvert"))] == [("docling/1.0", 1)]
    assert (recount.found("crawls"), recount.found("picture")) == (["a.md"], ["b.tiff"])


def test_files_in_an_export_are_covered_and_its_records_are_not(recount, programs, write):
    mail = (
        "From a@b.c Tue Mar  5 09:00:00 2024\nFrom: a@b.c\nMessage-ID: <1@b.c>\nSubject: Clay\n\nIt came.\n"
    )
    recount.ingest(write({"Takeout/Drive/a.md": NOTE, "Takeout/archive_browser.html": "", "x.mbox": mail}))
    documents = {row["file_type"]: row for row in recount.listed("documents")}
    assert documents["md"]["family"] == "google_takeout"
    age(recount)
    programs.script("docling", REWORD)
    assert moves(recount.json("reconvert", *PROVIDED)) == [("markdown/0", "docling/1.0", 1)]
    assert [hit["document"] for hit in recount.search("beads")] == [documents["md"]["id"]]
    assert recount.found("crawls") == []
    assert "Ingest the export again" in recount.run("reconvert", documents["mbox"]["id"], "--force").stderr


def test_a_stopped_run_is_taken_up(recount, programs, write, eventually):
    recount.ingest(write({f"{i}.md": f"Glaze {i} crawls." for i in range(3)}))
    programs.script("docling", f"time.sleep(60 * (len(open(log.name).readlines()) == 2)); {REWORD}")
    process = recount.start("reconvert", *PROVIDED, "--set", "ingest.threads=1")
    eventually(lambda: len(programs.calls) == 2)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=20)
    assert len(recount.found("beads")) == 1
    assert recount.json("reconvert", *PROVIDED)["documents"]["changed"] == 2


def test_a_version_that_arrives_meanwhile_stays_current(recount, programs, write, eventually, tmp_path):
    folder = write({"a.md": NOTE})
    recount.ingest(folder)
    programs.script(
        "docling", f"while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(.02)\n{REWORD}"
    )
    process = recount.start("reconvert", *PROVIDED)
    eventually(lambda: programs.calls)
    recount.ingest(write({"a.md": "Rewritten."}))
    (tmp_path / "go").touch()
    process.communicate(timeout=20)
    assert (process.returncode, [row["markdown"] for row in recount.rows("documents")]) == (0, ["Rewritten."])
