"""A withdrawn document says nothing until its bytes change, and keeps its history."""

import json
import os

import pytest


def chat(*texts):
    lines = ({"speaker": "Mara Voss", "time": "2021-01-05T10:00:00", "text": text} for text in texts)
    return "".join(json.dumps(line) + "\n" for line in lines)


def whatsapp(*texts):
    lines = (f"25/03/2024, 10:{minute:02} - Mara Voss: {text}\n" for minute, text in enumerate(texts))
    return {"WhatsApp Chat with Mara Voss.txt": "".join(lines)}


def tweets(text, likes):
    tweet = {"id_str": "1", "full_text": text, "created_at": "Tue Mar 05 10:00:00 +0000 2024"}
    account = [{"account": {"accountId": "7", "username": "mara", "accountDisplayName": "Mara Voss"}}]
    return {
        "data/account.js": "window.YTD.account.part0 = " + json.dumps(account),
        "data/tweets.js": "window.YTD.tweets.part0 = "
        + json.dumps([{"tweet": tweet | {"favorite_count": str(likes)}}]),
    }


def all_said(recount):
    rows = {kind: recount.rows(kind) for kind in ("documents", "passages", "claims")}
    return rows | {"facts": [(fact["statement"], fact["support"]) for fact in recount.rows("facts")]}


def is_silent(recount):
    recount.run("check")
    return not any(all_said(recount).values()) and not recount.search("Acme job")


@pytest.fixture
def job(recount, write):
    folder = write({"job.jsonl": chat("I work at Acme Robotics.")})
    recount.ingest(folder)
    return folder / "job.jsonl"


def test_withdrawal_ends_testimony_and_undo_restores_all_of_it(recount, job):
    before = all_said(recount)
    assert all(before.values())
    assert "Withdrawn: " in recount.run("withdraw", job).stdout
    assert is_silent(recount)
    shown = recount.run("show", job).stdout
    assert "withdrawn" in shown
    assert "Acme Robotics" in shown
    assert recount.json("withdraw", job)["documents"][0]["changed"] is False
    assert "Restored: " in recount.run("withdraw", "--undo", job).stdout
    assert all_said(recount) == before
    assert recount.found("job") == ["job.jsonl"]
    recount.run("check")


@pytest.mark.parametrize("versioning", ["living", "snapshot"])
def test_only_other_bytes_bring_a_file_back(recount, job, write, versioning):
    recount.ingest(job.parent, "--versioning", versioning)
    recount.run("withdraw", job)
    job.touch()
    for options in ([], ["--timezone", "Asia/Tokyo"], ["--role", "other", "--meta", "a=b"]):
        assert recount.ingest(job.parent, *options)["documents"]["new"] == 0
    recount.run("reconvert", "--force")
    assert is_silent(recount)
    recount.ingest(write({"job.jsonl": chat("I live in Porto.")}))
    assert [fact["object"]["name"] for fact in recount.rows("facts")] == ["Porto"]
    assert not recount.search("Acme")
    recount.run("check")


def test_it_stays_withdrawn_when_its_file_goes_and_returns(recount, job):
    text = job.read_text()
    recount.run("withdraw", job)
    job.unlink()
    recount.ingest(job.parent)
    job.write_text(text)
    recount.ingest(job.parent)
    assert is_silent(recount)
    job.unlink()
    recount.ingest(job.parent)
    assert recount.json("withdraw", "--undo", job)["documents"][0]["state"] == "absent"
    assert is_silent(recount)


def test_a_long_document_stays_withdrawn_and_can_be_restored(recount, write):
    folder = write(
        {"long.jsonl": chat(*(f"Line {n} of Acme. " + "So it goes on. " * 40 for n in range(1500)))}
    )
    recount.ingest(folder, "--through", "index")
    recount.run("withdraw", folder / "long.jsonl")
    recount.ingest(folder, "--role", "other")
    assert is_silent(recount)
    recount.run("withdraw", "--undo", folder / "long.jsonl")
    assert recount.search("1499")
    recount.run("check")


def test_a_newer_export_brings_a_record_back_only_with_other_text(recount, write):
    recount.ingest(write(tweets("I work at Acme Robotics.", 1), "first"))
    recount.run("withdraw", recount.search("Acme")[0]["document"])
    recount.ingest(write(tweets("I work at Acme Robotics.", 9), "second"))
    assert not recount.search("Acme")
    edited = write(tweets("I work at Globex Labs.", 9), "third")
    os.utime(edited / "data/tweets.js", (2e9, 2e9))
    recount.ingest(edited)
    assert recount.search("Globex")
    assert not recount.search("Acme")
    recount.run("check")


def test_a_conversation_returns_only_with_a_new_message(recount, write):
    folder = write(whatsapp("I work at Acme Robotics.", "It is fine."))
    recount.ingest(folder)
    recount.run("withdraw", recount.search("Acme")[0]["document"])
    recount.ingest(folder, "--timezone", "Asia/Tokyo")
    assert is_silent(recount)
    recount.ingest(write(whatsapp("I work at Acme Robotics.", "It is fine.", "Still there.")))
    assert recount.search("Acme")
    recount.run("check")


def test_its_skills_go_with_it(recount):
    recount.run("remember", "I wrote a parser in Rust.", "--key", "rust")
    assert recount.json("skills")["skills"]
    recount.run("withdraw", "rust")
    assert recount.json("skills")["skills"] == []


def test_a_note_is_withdrawn_by_its_key_and_an_unknown_name_changes_nothing(recount):
    recount.run("remember", "Mara Voss works at Acme Robotics.", "--key", "job")
    assert "nothing called" in recount.run("withdraw", "job", "other", status=1).stderr
    assert recount.search("Acme")
    recount.run("withdraw", "job")
    recount.run("remember", "Mara Voss works at Acme Robotics.", "--key", "job")
    assert is_silent(recount)
