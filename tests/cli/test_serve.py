"""The HTTP server: its answers, who may ask, and its bounds."""

import json
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

NOTES = {
    "mara.md": "---\ndate: 2024-03-05\n---\nMara Voss works for Acme Robotics. Mara Voss lives in Leeds.",
    "tree.md": "A quince tree.",
}
TOKEN = "a-token-of-enough-length"
SERVED_WRITERS = {"remember", "retry", "withdraw", "promote", "merge", "unmerge", "curate", "upload"}


@pytest.fixture
def notes(recount, write):
    recount.ingest(folder := write(NOTES))
    return folder


def detail_of(reply, status):
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json"), reply.body
    assert reply.json["status"] == status
    return reply.json["detail"]


def operations_of(server):
    paths = server.ask("GET", "/openapi.json").json["paths"]
    return {path.removeprefix("/v1/") for path, methods in paths.items() if "post" in methods}


def test_answers_are_those_of_the_command_line(recount, notes, serve):
    server = serve()
    found = server.call("search", query="quince", k=3, where=["file_type=md"])
    assert found["results"]
    assert found == recount.json("search", "quince", "-k", "3", "--where", "file_type=md")
    facts = server.call("facts", entity="Mara Voss")
    assert facts == recount.json("facts", "--entity", "Mara Voss")
    assert server.call("why", id=facts["facts"][0]["id"]) == recount.json("why", facts["facts"][0]["id"])
    assert server.call("review") == recount.json("review")
    lines = server.post("export", kind="passages")
    assert lines.headers["Content-Type"] == "application/x-ndjson"
    assert [json.loads(line) for line in lines.body.splitlines()] == recount.rows("passages")


def test_export_gives_what_is_described_and_writes_no_folder(notes, serve, tmp_path):
    server = serve("--allow-write")
    described = server.ask("GET", "/openapi.json").json["paths"]["/v1/export"]["post"]
    arguments = described["requestBody"]["content"]["application/json"]["schema"]["properties"]
    calls = [{"kind": kind} for kind in arguments["kind"]["enum"]] + [{"kind": "skills", "format": "mermaid"}]
    answers = [server.post("export", **call) for call in calls]
    assert {answer.status for answer in answers} == {200}
    media_types = {answer.headers["Content-Type"] for answer in answers if answer.body}
    assert media_types == set(described["responses"]["200"]["content"])
    for kind in ("tree", "obsidian", "viewer", "skills"):
        assert server.post("export", kind=kind, folder=str(tmp_path / "out")).status == 400
    assert not (tmp_path / "out").exists()


def test_it_sees_other_processes_at_once_even_the_first_ingest(recount, write, serve):
    server = serve()
    assert server.call("search", query="quince")["empty"] == "not_processed"
    assert not recount.exists()
    for count, name in enumerate(["a.md", "b.md"], 1):
        recount.ingest(write({name: f"A quince called {name}"}))
        assert len(server.call("search", query="quince")["results"]) == count


def test_many_callers_get_their_own_answers(recount, write, service, serve):
    recount.ingest(write({f"{number}.md": f"The word{number}x is here." for number in range(40)}))
    server = serve()
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda number: server.call("search", query=f"word{number}x"), range(40)))
    assert [answer["results"][0]["title"] for answer in answers] == [str(number) for number in range(40)]


def test_nothing_is_written_without_allow_write(recount, notes, serve):
    reader = serve()
    assert reader.ask("GET", "/healthz").json["allow_write"] is False
    writers = operations_of(serve("--allow-write")) - operations_of(reader)
    assert writers >= SERVED_WRITERS
    for operation in writers:
        assert "--allow-write" in detail_of(reader.post(operation), 403)
    assert "--allow-write" in detail_of(reader.post("review", answer="accept", items=["mrg_1"]), 403)


def test_notes_and_decisions_are_written_with_allow_write(recount, notes, serve):
    server = serve("--allow-write")
    note = server.call("remember", text="Ivo Brandt lives in Ghent.", key="ivo")
    assert [found["document"] for found in recount.search("Ghent")] == [note["id"]]
    server.call("merge", **{"from": "Ivo Brandt", "into": "Mara Voss"})
    assert "Ivo Brandt" in json.dumps(recount.json("entities", "Mara Voss"))
    server.call("withdraw", documents=[note["id"]])
    assert recount.search("Ghent") == []


def test_paths_on_the_server_belong_to_the_command_line(notes, serve):
    server = serve("--allow-write")
    for operation in ("ingest", "stage", "discover", "convert", "batch"):
        assert "command line" in detail_of(server.post(operation, paths=[str(notes)]), 403)
    assert "command line" in detail_of(server.post("search", queries=str(notes / "tree.md")), 400)
    detail_of(server.post("serve"), 404)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example", "Origin": "http://other.example"},
    ],
)
def test_a_foreign_page_gets_nothing(serve, headers):
    server = serve()
    for method, path in [("GET", "/"), ("GET", "/healthz"), ("POST", "/v1/status"), ("POST", "/mcp")]:
        detail_of(server.ask(method, path, headers=headers), 403)


def test_its_own_page_is_heard_under_any_loopback_name(serve):
    server = serve()
    for host in (f"127.0.0.1:{server.port}", "LOCALHOST:9", "[::1]:9", "localhost"):
        assert (
            server.ask("POST", "/v1/status", headers={"Host": host, "Origin": f"http://{host}"}).status == 200
        )


def test_other_machines_need_a_token(recount):
    recount.env["RECOUNT_TOKEN"] = ""
    assert "RECOUNT_TOKEN" in recount.run("serve", "--host", "0.0.0.0", "--port", "0", status=2).stderr
    assert "token" in recount.run("serve", "--set", "server.hosts=a.example", "--port", "0", status=2).stderr
    recount.env["RECOUNT_TOKEN"] = "short"
    assert "16" in recount.run("serve", "--port", "0", status=2).stderr


def test_a_token_guards_the_store_but_not_the_app(recount, serve):
    recount.env["RECOUNT_TOKEN"] = TOKEN
    recount.settings["server.hosts"] = "one.example, Two.example"
    server = serve("--allow-write")
    for method, path in [
        ("POST", "/v1/status"),
        ("POST", "/mcp"),
        ("POST", "/v1/upload?name=a"),
        ("GET", "/v1/uploads/a"),
    ]:
        for given in ("", "Bearer", "Bearer ", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x", f"Basic {TOKEN}"):
            reply = server.ask(method, path, headers={"Authorization": given})
            detail_of(reply, 401)
            assert reply.headers["WWW-Authenticate"] == "Bearer"
    headers = {"Authorization": f"bearer {TOKEN}", "Host": "two.example", "Origin": "https://two.example"}
    assert server.ask("POST", "/v1/status", headers=headers).status == 200
    assert server.ask("GET", "/healthz").json["token_required"] is True
    assert server.ask("GET", "/").status == 200


def test_on_every_address_it_answers_to_addresses_but_not_to_foreign_names(recount, serve):
    recount.env["RECOUNT_TOKEN"] = TOKEN
    server = serve("--host", "0.0.0.0")
    assert server.post("status").status == 401
    for host, status in [("192.0.2.7:7326", 200), ("other.example", 403)]:
        headers = {"Authorization": f"Bearer {TOKEN}", "Host": host}
        assert server.ask("POST", "/v1/status", headers=headers).status == status


def test_the_app_may_load_nothing_from_elsewhere(serve):
    server = serve()
    page = server.ask("GET", "/", headers={"Range": "bytes=0-1"})
    assert (page.status, page.body[:9].lower()) == (200, b"<!doctype")
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    detail_of(server.ask("GET", "/../catalog.sqlite"), 404)


def test_bad_requests_get_problems_that_name_the_cause(notes, serve):
    server = serve()
    for body, cause in [("{", "cannot be read"), ("[]", "object"), (b'{"query": "\xff"}', "cannot be read")]:
        assert cause in detail_of(server.ask("POST", "/v1/search", body), 400)
    assert "qeury" in detail_of(server.post("search", query="a", qeury=None), 400)
    assert "qeury" in detail_of(server.post("search", qeury="a"), 400)
    for k in (0, -1, 1.5, "many", 10_001, 2**63):
        assert "whole number" in detail_of(server.post("search", query="a", k=k), 400)
    assert "doc_x" in detail_of(server.post("show", id="doc_x"), 404)
    assert server.ask("GET", "/v1/search").headers["Allow"] == "POST"
    detail_of(server.ask("POST", "/v1/" + "a" * 8000), 404)
    detail_of(server.ask("GET", "/" + "a" * 9000), 414)


def test_a_large_body_is_refused_with_or_without_a_length(serve):
    server = serve()
    body = json.dumps({"query": "a" * 2**20}).encode()
    assert "1 MB" in detail_of(server.ask("POST", "/v1/search", body), 413)
    assert "1 MB" in detail_of(server.ask("POST", "/v1/search", iter([body[:9], body[9:]])), 413)


def test_a_list_is_bounded_unless_more_is_asked_for(recount, write, serve):
    recount.ingest(write({f"{number}.md": "A" for number in range(1001)}), "--through", "index")
    server = serve()
    listed = server.call("list", kind="documents", k=None)
    assert (len(listed["documents"]), listed["truncated"]) == (1000, True)
    assert len(server.call("list", kind="documents", k=2000)["documents"]) == 1001


@pytest.mark.in_folder
def test_a_read_that_would_never_end_is_cut_off(recount, notes, serve):
    recount.sql(
        "ALTER TABLE properties RENAME TO kept; CREATE VIEW properties AS SELECT * FROM kept WHERE "
        "(WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT max(n) FROM up)"
    )
    recount.settings["server.read_ms"] = 1500
    server = serve()
    assert "server.read_ms" in detail_of(server.post("search", query="quince"), 503)
    recount.sql("DROP VIEW properties; ALTER TABLE kept RENAME TO properties")
    assert server.call("search", query="quince")["results"]


@pytest.mark.in_folder
def test_reading_does_not_wait_for_a_writer(recount, notes, serve):
    server = serve()
    with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as catalog:
        catalog.execute("BEGIN IMMEDIATE")
        assert server.call("search", query="quince")["results"]


def test_pending_work_is_done_only_where_it_may_write(recount, write, service, serve, eventually):
    recount.ingest(write(NOTES), "--through", "index")
    reader = serve()
    assert reader.call("status")["pending"]["embed"] == 2
    serve("--allow-write")
    eventually(lambda: not any(reader.call("status")["pending"].values()))
    assert reader.call("facts")["facts"]


@pytest.mark.in_folder
def test_status_has_the_progress_of_a_run_and_knows_one_that_was_killed(recount, notes, serve):
    server = serve()
    progress = server.call("status")["progress"]
    assert progress["state"] == "finished"
    (recount.store / "progress.json").write_text(json.dumps(progress | {"state": "running"}))
    assert server.call("status")["progress"]["state"] == "interrupted"


def test_it_stops_cleanly_while_a_request_is_still_arriving(serve):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /v1/status HTTP/1.1\r\n")
        server.call("status")  # So the earlier connection has been taken up.
        server.process.send_signal(signal.SIGINT)
        time.sleep(0.3)
    assert server.process.wait(timeout=30) == 0


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly(recount, notes, serve, ending):
    assert serve("--allow-write").close(ending) == 0
    assert recount.json("check")["ok"]


def test_a_port_that_is_taken_or_wrong_is_named(recount, serve):
    port = serve().port
    assert str(port) in recount.run("serve", "--port", port, status=1).stderr
    assert "--port" in recount.run("serve", "--port", "70000", status=2).stderr
