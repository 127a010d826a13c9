"""Claude Code's logs."""

import pytest
from conversation_checks import BLOB, TIME, everything, lines, own, said, turns

LOG = "projects/-src-kiln/s1.jsonl"
PICTURE = {"type": "image", "source": {"type": "base64", "data": BLOB}}


def line(number, role, content, **more):
    head = {"parentUuid": None, "isSidechain": False, "type": role, "message": {"content": content}}
    return head | {"uuid": f"u{number}", "sessionId": "s1", "timestamp": TIME, "cwd": "/src/kiln"} | more


def text(words):
    return {"type": "text", "text": words}


def queued(number, prompt, **more):
    attachment = {"type": "queued_command", "prompt": prompt} | more
    return {
        "type": "attachment",
        "uuid": f"u{number}",
        "sessionId": "s1",
        "timestamp": TIME,
        "attachment": attachment,
    }


def test_lines_that_a_program_wrote_are_not_the_owners(recount, write):
    marks = [
        {"isMeta": True},
        {"isCompactSummary": True},
        {"isSidechain": True},
        {"origin": {"kind": "hook"}},
    ]
    machine = [line(n, "user", "machine", **mark) for n, mark in enumerate(marks)]
    recount.ingest(write({LOG: lines(*machine, line(9, "user", "typed", origin={"kind": "human"}))}))
    assert said(recount) == [("system", "machine")] * 4 + [("owner", "typed")]


@pytest.mark.parametrize(
    ("content", "typed"),
    [
        ("<system-reminder>a\nb</system-reminder>fix it", ["fix it"]),
        ("fix it <system-reminder>a</system-reminder>", ["fix it"]),
        ([text("<ide_opened_file>a</ide_opened_file>"), text("fix"), text("it")], ["fix\n\nit"]),
        ("<command-name>/review</command-name>\n <command-args>the parser</command-args>", ["the parser"]),
        (
            "<command-message>clear</command-message><command-name>/clear</command-name><command-args></command-args>",
            [],
        ),
        ("<local-command-stdout>never closed", []),
        ([text("[Request interrupted by user for tool use]")], []),
        ("[Request interrupted by user]\nstop that", ["stop that"]),
        ("what is <ide_selection>x</ide_selection> for?", ["what is <ide_selection>x</ide_selection> for?"]),
        ("<div>my markup</div>", ["<div>my markup</div>"]),
    ],
)
def test_wrappers_are_set_apart_from_what_was_typed(recount, write, content, typed):
    recount.ingest(write({LOG: lines(line(1, "user", content))}))
    assert own(recount) == typed
    assert turns(recount)


def test_prompts_typed_while_it_was_busy(recount, write):
    log = lines(
        {"type": "queue-operation", "operation": "enqueue", "content": "and this", "sessionId": "s1"},
        queued(1, "and this"),
        queued(2, [PICTURE, text("and that")]),
        queued(3, "<task-notification>done</task-notification>"),
        queued(4, "done", commandMode="task-notification"),
    )
    recount.ingest(write({LOG: log}))
    assert own(recount) == ["and this", "and that"]


def test_a_reply_over_several_lines_keeps_its_roles_and_no_base64(recount, write):
    result = {"type": "tool_result", "content": [text(f"got {BLOB}"), PICTURE]}
    log = lines(
        line(1, "user", [PICTURE] * 400 + [text("look")]),
        line(2, "assistant", [{"type": "thinking", "thinking": "hm", "signature": BLOB}]),
        line(3, "assistant", [{"type": "tool_use", "name": "Bash", "input": {"command": "ls\npwd"}}]),
        line(4, "user", [result]),
        line(5, "assistant", [text("a bowl")]),
    )
    recount.ingest(write({LOG: log}))
    assert said(recount) == [
        ("owner", "look"),
        ("thinking", "hm"),
        ("tool", "Bash\ncommand: ls\npwd"),
        ("tool", "got [binary data]"),
        ("assistant", "a bowl"),
    ]
    assert BLOB[:22] not in everything(recount)


def test_a_subagent_has_a_document_and_no_owner(recount, write):
    agent = lines(
        line(2, "user", "search the tree", agentId="a1"), line(3, "assistant", "found", agentId="a1")
    )
    files = {
        LOG: lines(line(1, "user", "delegate")),
        "projects/-src-kiln/s1/subagents/agent-a1.jsonl": agent,
        "projects/-src-kiln/s1/subagents/agent-a1.meta.json": '{"agentType": "Explore"}',
    }
    recount.ingest(write(files))
    assert own(recount) == ["delegate"]
    assert sorted(document["subproduct"] for document in recount.rows("documents")) == [
        "sessions",
        "subagents",
    ]


@pytest.mark.parametrize("together", [True, False])
def test_a_fork_repeats_nothing(recount, write, together):
    folder = write({LOG: lines(line(1, "user", "shared"), line(2, "user", "yes"))})
    if not together:
        recount.ingest(folder)
    fork = lines(line(1, "user", "shared", sessionId="s2"), line(3, "user", "yes", sessionId="s2"))
    recount.ingest(write({"projects/-src-kiln/s2.jsonl": fork}))
    assert sorted(own(recount)) == ["shared", "yes", "yes"]


def test_an_append_completes_a_cut_line_and_keeps_the_title(recount, write):
    log = lines(line(1, "user", "fix the build"), line(2, "user", "now test"))
    assert "incomplete" in recount.outcomes(write({LOG: log[:-20]}))[LOG]["reason"]
    recount.ingest(
        write({LOG: log + lines({"type": "ai-title", "aiTitle": "Build repair", "sessionId": "s1"})})
    )
    (document,) = recount.rows("documents")
    assert (document["title"], document["metadata"]["session_name"]) == (
        "kiln: fix the build",
        "Build repair",
    )
    assert own(recount) == ["fix the build", "now test"]


def test_a_session_outlives_its_log(recount, write):
    folder = write({LOG: lines(line(1, "user", "kept"))})
    recount.ingest(folder)
    (folder / LOG).unlink()
    recount.ingest(folder, "--yes")
    assert own(recount) == ["kept"]


def test_unknown_lines_are_counted_and_bookkeeping_is_not(recount, write):
    log = lines(
        {"type": "file-history-snapshot"}, {"type": "progress"}, {"type": "novel"}, line(1, "user", "hi")
    )
    assert (
        recount.outcomes(write({LOG: log}))[LOG]["reason"]
        == 'Left out: records of the unknown type "novel" (1).'
    )


def test_what_lies_beside_the_logs(recount, write):
    files = {
        LOG: lines(line(1, "user", "hello")),
        ".credentials.json": '{"accessToken": "hunter2"}',
        "history.jsonl": lines({"display": "hello", "pastedContents": {}}),
        "projects/-src-kiln/s1/tool-results/t1.txt": "long output",
        "projects/-src-kiln/events.jsonl": lines({"type": "user", "sessionId": "s1", "message": "signed in"}),
    }
    outcomes = recount.outcomes(write(files))
    assert [outcomes[name]["status"] for name in (".credentials.json", "history.jsonl")] == ["skipped"] * 2
    assert outcomes["projects/-src-kiln/events.jsonl"]["source_family"] == "generic"
    assert recount.search("long output") == []
    assert len(recount.search("long output", "--where", "role=tool")) == 1
