"""Codex's rollouts."""

import gzip

import pytest
from conversation_checks import BLOB, TIME, everything, lines, own, said, turns

LATER = "2024-03-06T10:00:00Z"


def path(session):
    return f"sessions/2024/03/05/rollout-2024-03-05T08-12-40-{session}.jsonl"


def line(kind, **payload):
    return {"timestamp": TIME, "type": kind, "payload": payload}


def meta(session, **more):
    return line("session_meta", id=session, cwd="/src/kiln", **more)


def item(text, role="user"):
    return line("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


def event(text, kind="user_message"):
    return line("event_msg", type=kind, message=text)


def completed(text):
    return line("event_msg", type="item_completed", item={"type": "UserMessage", "content": [{"text": text}]})


def at(time, *records):
    return lines(*(record | {"timestamp": time} for record in records))


@pytest.mark.parametrize(
    "ways", [(item, event), (event, item), (item,), (event,), (item, completed), (completed,)]
)
def test_a_prompt_counts_once_each_time_that_it_is_typed(recount, write, ways):
    prompt = [way("go on") for way in ways]
    reply = [event("done", "agent_message"), item("done", "assistant")]
    recount.ingest(write({path("s1"): lines(meta("s1"), *prompt, *reply, *prompt, *prompt, *reply)}))
    go_on, done = ("owner", "go on"), ("assistant", "done")
    assert said(recount) == [go_on, done, go_on, go_on, done]


def test_injected_text_is_not_the_owners(recount, write):
    injected = [
        f"<{tag}>x</{tag}>" for tag in ("environment_context", "user_instructions", "turn_aborted", "skill")
    ]
    from_editor = (
        "# Context from my IDE setup:\n\n## Open tabs:\n- a.py\n\n## My request for Codex:\nfix it\n"
    )
    log = [*map(item, [*injected, "# AGENTS.md instructions"]), item("rules", "developer"), item(from_editor)]
    recount.ingest(write({path("s1"): lines(meta("s1"), *log, event(from_editor))}))
    assert [role for role, _ in said(recount)] == ["system"] * 7 + ["owner"]
    assert recount.rows("documents")[0]["title"] == "kiln: fix it"


def test_tools_thoughts_and_pictures(recount, write):
    picture = {"type": "input_image", "image_url": f"data:image/png;base64,{BLOB}"}
    blocks = [{"text": "<image name=[Image #1]>"}, picture, {"text": "</image>"}, {"text": "look"}]
    log = lines(
        meta("s1", instructions="long " * 60_000),
        line("response_item", type="message", role="user", content=blocks),
        event("look"),
        line("event_msg", type="agent_reasoning", text="hm"),
        line("response_item", type="reasoning", summary=[{"text": "hm"}], encrypted_content=BLOB),
        line("response_item", type="function_call", name="shell", arguments='{"cmd": "ls"}'),
        line("response_item", type="function_call_output", output='{"output": "a\\nb"}'),
        line("event_msg", type="token_count"),
        line("compacted", replacement_history=[item("look")["payload"]]),
        line("novel"),
    )
    outcome = recount.outcomes(write({path("s1"): log}))[path("s1")]
    assert said(recount) == [
        ("owner", "look"),
        ("thinking", "hm"),
        ("tool", "shell\ncmd: ls"),
        ("tool", "a\nb"),
    ]
    assert BLOB[:22] not in everything(recount)
    assert outcome["reason"] == 'Left out: records of the unknown type "novel" (1).'


def test_a_rollout_from_before_the_envelope(recount, write):
    head = {"id": "s1", "timestamp": TIME, "instructions": None}
    log = lines(head, {"record_type": "state"}, item("old")["payload"], item("reply", "assistant")["payload"])
    recount.ingest(write({path("s1"): log}))
    assert [(turn["role"], turn["time"]) for turn in turns(recount)] == [("owner", TIME), ("assistant", TIME)]


@pytest.mark.parametrize("order", [["s1 s2 s3"], ["s1", "s2", "s3"], ["s3", "s2", "s1"]])
def test_forks_join_their_parent_and_replays_keep_the_true_times(recount, write, order):
    start = [meta("s1"), item("first"), event("first"), item("reply", "assistant")]
    fork = [meta("s2", forked_from_id="s1"), *start, item("other way"), item("yes")]
    last = "2024-03-07T10:00:00Z"
    logs = {
        "s1": at(TIME, *start, item("yes")),
        "s2": at(LATER, *fork),
        "s3": at(last, meta("s3", forked_from_id="s2"), *fork, item("third way")),
    }
    for sessions in order:
        recount.ingest(write({path(session): logs[session] for session in sessions.split()}))
    (document,) = recount.rows("documents")
    assert [(turn["text"], turn["time"]) for turn in document["turns"]] == [
        ("first", TIME),
        ("reply", TIME),
        ("yes", TIME),
        ("other way", LATER),
        ("yes", LATER),
        ("third way", last),
    ]


@pytest.mark.parametrize("replay", [[], [meta("s1"), item("delegate")]])
def test_a_subagents_prompts_are_not_the_owners(recount, write, replay):
    agent = at(LATER, meta("s2", source={"subagent": "review"}), *replay, item("search"), event("search"))
    recount.ingest(write({path("s1"): lines(meta("s1"), item("delegate")), path("s2"): agent}))
    assert sorted(said(recount)) == [("owner", "delegate"), ("system", "search")]


def test_archiving_and_compressing_a_rollout_changes_nothing(recount, write):
    log = lines(meta("s1"), item("hello"))
    recount.ingest(write({path("s1"): log}))
    archived = {"archived_sessions/rollout-2024-03-05T08-12-40-s1.jsonl.gz": gzip.compress(log.encode())}
    assert recount.ingest(write(archived))["documents"]["new"] == 0
    assert own(recount) == ["hello"]


def test_what_lies_beside_the_rollouts(recount, write):
    files = {
        path("s1"): lines(meta("s1"), item("hello")),
        "auth.json": '{"access_token": "hunter2"}',
        "history.jsonl": lines({"session_id": "s1", "ts": 1, "text": "hello"}),
        "exec.jsonl": lines({"type": "thread.started", "thread_id": "s1"}, {"type": "turn.started"}),
    }
    outcomes = recount.outcomes(write(files))
    assert [outcomes[name]["status"] for name in ("auth.json", "history.jsonl")] == ["skipped"] * 2
    assert outcomes["exec.jsonl"]["source_family"] == "generic"
