"""Files that are handed in over HTTP."""

import io
import signal
import socket
import sqlite3
import zipfile
from contextlib import closing

import pytest


@pytest.fixture
def outcome(eventually):
    """Follows an upload to its end, and returns its materials."""

    def follow(server, receipt):
        assert receipt.status == 202, receipt.body
        eventually(lambda: server.ask("GET", receipt.headers["Location"]).json["status"] == "done")
        return server.ask("GET", receipt.headers["Location"]).json["materials"]

    return follow


def waiting(recount):
    return list((recount.store / "uploads").iterdir())


@pytest.mark.in_folder
def test_an_upload_goes_through_every_stage_and_leaves_no_copy(recount, serve, outcome, eventually):
    server = serve("--allow-write")
    receipt = server.upload("Zoë's notes + 100% & more.md", b"Mara Voss works for Acme Robotics.")
    (material,) = outcome(server, receipt)
    assert material["source"] == f"upload:{receipt.json['id']}/Zoë's notes + 100% & more.md"
    assert [found["document"] for found in recount.search("Acme")] == [material["document"]]
    eventually(lambda: server.call("facts")["facts"])
    assert waiting(recount) == []


def test_sending_again_adds_nothing_and_a_namesake_replaces_nothing(recount, serve, outcome):
    server = serve("--allow-write")
    for text in (b"A quince.", b"A quince.", b"Another quince."):
        outcome(server, server.upload("a.md", text))
    assert sorted(found["text"] for found in recount.search("quince")) == ["A quince.", "Another quince."]
    assert len(recount.listed("documents")) == 2


def test_each_file_of_an_archive_has_its_outcome(serve, outcome):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("good.md", "A quince.")
        members.writestr("bad.docx", "PK\x03\x04 cut short")
    server = serve("--allow-write")
    materials = {
        one["archive_member"]: one for one in outcome(server, server.upload("all.zip", archive.getvalue()))
    }
    assert (materials["good.md"]["status"], materials["bad.docx"]["status"]) == ("processed", "failed")
    assert materials["bad.docx"]["reason"]


@pytest.mark.parametrize(("name", "content"), [("empty.md", b""), (".env", b"A=1"), ("a.bin", b"\0\1\2")])
def test_what_is_not_read_says_why(serve, outcome, name, content):
    server = serve("--allow-write")
    (material,) = outcome(server, server.upload(name, content))
    assert material["status"] != "processed"
    assert material["reason"]


@pytest.mark.in_folder
def test_what_was_acknowledged_outlasts_a_crash(recount, serve, outcome):
    server = serve("--allow-write")
    server.call("remember", text="The store is ready.")
    with closing(sqlite3.connect(recount.store / "catalog.sqlite", timeout=30)) as catalog:
        catalog.execute("BEGIN IMMEDIATE")  # So the server cannot ingest it.
        receipt = server.upload("a.md", b"A quince.")
        assert server.ask("GET", receipt.headers["Location"]).json["status"] == "queued"
        server.close(signal.SIGKILL)
    outcome(serve("--allow-write"), receipt)
    assert recount.found("quince") == ["a.md"]


@pytest.mark.in_folder
def test_refused_and_broken_uploads_leave_nothing(recount, serve):
    recount.settings["server.upload_mb"] = 1
    server = serve("--allow-write")
    for name in ("", " ", ".", "..", "../a.md", "/a.md", "a\0.md", "a\n.md", "a" * 256, b"\xff.md"):
        assert "file name" in server.upload(name, b"A quince.").json["detail"]
    reply = server.ask("POST", "/v1/upload?name=a.md", headers={"Content-Length": 2**20 + 1})
    assert (reply.status, reply.json["detail"]) == (413, "The body may have at most 1 MB.")
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    assert "form" in server.ask("POST", "/v1/upload?name=a.md", b"--x--\r\n", form).json["detail"]
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(
            b"POST /v1/upload?name=a.md HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nA quince"
        )
    assert server.close() == 0
    assert (waiting(recount), recount.listed("materials")) == ([], [])


def test_an_unknown_upload_is_not_found(serve):
    assert serve().ask("GET", "/v1/uploads/upl_none").status == 404
