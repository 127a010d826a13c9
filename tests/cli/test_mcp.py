"""MCP, message by message. tests/clients has other people's clients."""

import json
import socket

import pytest

STATELESS = "2026-07-28"
META = {
    "io.modelcontextprotocol/protocolVersion": STATELESS,
    "io.modelcontextprotocol/clientCapabilities": {},
}
READING_TOOLS = ["context", "search", "facts", "show", "facets", "status"]


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


@pytest.fixture
def talk(recount):
    def send(*messages, options=()):
        lines = "".join((one if isinstance(one, str) else json.dumps(one)) + "\n" for one in messages)
        return [
            json.loads(line) for line in recount.run("mcp", *options, input=lines).stdout.split("\n") if line
        ]

    return send


@pytest.fixture
def tool(talk):
    def call(name, *options, **arguments):
        (reply,) = talk(request("tools/call", name=name, arguments=arguments), options=options)
        result = reply["result"]
        if result["isError"]:
            return result["content"][0]["text"]
        assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
        return result["structuredContent"]

    return call


@pytest.mark.parametrize(
    ("wanted", "agreed"),
    [("2024-11-05", "2024-11-05"), ("2025-06-18", "2025-06-18"), ("1999-01-01", "2025-11-25")],
)
def test_the_handshake_agrees_on_a_revision(talk, wanted, agreed):
    done = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    hello, pong = talk(request("initialize", protocolVersion=wanted), done, request("ping"))
    assert (hello["result"]["protocolVersion"], pong["result"]) == (agreed, {})


def test_without_a_handshake_each_request_says_its_revision(talk):
    later = META | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    found, listed, bare, unknown = talk(
        request("server/discover", _meta=META),
        request("tools/list", _meta=META),
        request("server/discover"),
        request("tools/list", _meta=later),
    )
    assert STATELESS in found["result"]["supportedVersions"]
    assert (listed["result"]["resultType"], listed["result"]["cacheScope"]) == ("complete", "private")
    assert (bare["error"]["code"], unknown["error"]["code"]) == (-32602, -32022)


def test_bad_messages_get_errors_and_the_talk_goes_on(talk):
    long = request("ping", padding="a" * 3 * 2**20)
    *errors, batch = talk(
        "{",
        "",
        "[]",
        request("ping") | {"id": None},
        long,
        request("dance"),
        request("tools/call", name="ingest"),
        [request("ping"), request("ping")],
    )
    assert [reply["error"]["code"] for reply in errors] == [-32700, -32600, -32600, -32600, -32601, -32602]
    assert [reply["result"] for reply in batch] == [{}, {}]


def test_standard_input_may_be_a_socket(recount):
    ours, theirs = socket.socketpair()
    with ours, theirs, recount.start("mcp", stdin=theirs) as server:
        ours.sendall(json.dumps(request("ping")).encode() + b"\n")
        assert json.loads(server.stdout.readline())["result"] == {}
        ours.shutdown(socket.SHUT_WR)
    assert server.returncode == 0


def test_remember_needs_allow_write(recount, talk, tool):
    for options, names in [((), READING_TOOLS), (["--allow-write"], [*READING_TOOLS, "remember"])]:
        (listed,) = talk(request("tools/list"), options=options)
        assert [one["name"] for one in listed["result"]["tools"]] == names
    assert "--allow-write" in tool("remember", text="A quince.")
    assert not recount.exists()
    assert (
        tool("remember", "--allow-write", text="A quince.")["id"] == recount.search("quince")[0]["document"]
    )


def test_a_wrong_argument_is_told_to_the_model(tool):
    assert "whole number" in tool("search", query="a", k=0)
    assert "command line" in tool("search", queries="-")


def test_an_answer_fits_a_context_window_unless_more_is_asked_for(recount, write, tool):
    recount.ingest(
        write({f"{n}.md": f"Quince {n}. " + "It grows well here. " * 55 for n in range(30)}),
        "--through",
        "index",
    )
    assert 0 < sum(len(found["text"]) for found in tool("search", query="quince")["results"]) <= 8000
    assert len(tool("search", query="quince", k=20, max_chars=50_000)["results"]) == 20


def test_the_pages_of_a_document_add_up_to_it(recount, write, tool):
    turns = [
        {"speaker": "Zoë", "text": f"Message n{n}x. " + "日本語 and more. " * (n % 40)} for n in range(80)
    ]
    recount.ingest(write({"chat.jsonl": "\n".join(map(json.dumps, turns))}), "--through", "index")
    (whole,) = recount.rows("documents")
    first = tool("show", id=whole["id"])
    count = first["paging"]["pages"]
    pages = [tool("show", id=whole["id"], page=number) for number in range(1, count + 1)]
    assert count > 2
    assert "".join(page["markdown"] for page in pages) == whole["markdown"]
    assert all(len(page["markdown"]) <= 6000 for page in pages)
    assert [page["truncated"] for page in pages] == [True] * (count - 1) + [False]
    assert "".join(turn["text"] for page in pages for turn in page["turns"]) == "".join(
        turn["text"] for turn in whole["turns"]
    )
    assert f"the last is {count}" in tool("show", id=whole["id"], page=count + 1)
    (hit,) = recount.search("n70x")
    around = tool("show", id=whole["id"], around=hit["id"])["paging"]
    assert around["start"] <= hit["start"] < around["end"]


SECRETS = {
    "sk-proj-" + "a1B2" * 8: "The deploy uses {} today.",
    "ghp_" + "Zz09" * 9: "The deploy pushes with {}.",
    "hunter-2000!": "The deploy password is {}",
    "pa55-in-url": "The deploy reads postgres://app:{}@db.example/main",
    "MIIEvQ" + "Ab9x" * 14: "The deploy key:\n\n-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----",
    "front-matter-9": "---\npassword: {}\n---\nThe deploy is on Friday.",
}


def test_secrets_are_masked_for_agents_but_not_for_the_owner(recount, write, tool):
    recount.ingest(
        write({f"{n}.md": text.format(secret) for n, (secret, text) in enumerate(SECRETS.items())})
    )
    own = recount.search("deploy")
    answers = [tool("search", query="deploy"), tool("context", query="deploy"), tool("facts")]
    answers += [tool("show", id=found[key]) for found in own for key in ("id", "document")]
    assert len(answers[0]["results"]) == len(own)
    assert "The deploy uses [secret] today." in json.dumps(answers[0])
    for secret in SECRETS:
        assert secret in json.dumps(own)
        assert secret not in json.dumps(answers)


def test_a_secret_is_masked_also_where_it_stands_alone(recount, write, tool):
    recount.ingest(
        write({"a.md": "The wifi password is tr0ub4dor.", "b.md": "For the wifi, try tr0ub4dor first."})
    )
    texts = {found["text"] for found in tool("search", query="wifi")["results"]}
    assert "For the wifi, try [secret] first." in texts


def test_over_http_the_headers_must_say_what_the_body_says(serve):
    server = serve()
    body = json.dumps(request("tools/call", name="status", _meta=META))
    headers = {
        "MCP-Protocol-Version": STATELESS,
        "Mcp-Method": "tools/call",
        "Mcp-Name": "=?base64?c3RhdHVz?=",
    }
    assert server.ask("POST", "/mcp", body, headers).json["result"]["isError"] is False
    for name in headers:
        reply = server.ask("POST", "/mcp", body, headers | {name: "other"})
        assert (reply.status, reply.json["error"]["code"]) == (400, -32020)
    assert (
        server.ask("POST", "/mcp", json.dumps(request("ping")), {"MCP-Protocol-Version": "1"}).status == 400
    )
    told = server.ask("POST", "/mcp", json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}))
    assert (told.status, told.body) == (202, b"")
    assert server.ask("GET", "/mcp").status == 405
