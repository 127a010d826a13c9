"""Calls to chat models: servers' variants, faults, budgets and lanes."""

import json
import threading
import time
from contextlib import closing

import pytest
from chat_server import ChatService, asked, completion, long_note
from traces import traces

NOTE = {"a.md": "Ada Lee lives in Porto."}
SELECTED = json.dumps({"propositions": [{"chunk": "C1", "quote": NOTE["a.md"]}], "references": []})


def refusal(status, message, headers=None, **error):
    return status, headers or {}, {"error": {"message": message} | error}


def notes(count):
    return {f"{n}.md": f"Kiln {n} is in Porto." for n in range(count)}


@pytest.mark.parametrize(
    "reply",
    [
        completion(f"<think>Is {{this}} one?</think>\n{SELECTED}"),
        completion(f"```json\n{SELECTED}\n```"),
        completion("", reasoning_content=SELECTED),
        {"choices": [{"message": {"content": [{"type": "text", "text": SELECTED}]}}]},
    ],
)
def test_a_reply_is_found_in_each_wrapping(recount, write, model, reply):
    model.faults = [reply]
    assert recount.ingest(write(NOTE))["model_calls"] == 2
    assert len(recount.rows("claims")) == 1


def test_a_servers_refusals_teach_its_dialect(recount, write, model):
    model.faults = [
        refusal(400, "Use 'max_completion_tokens' instead.", param="max_tokens"),
        refusal(400, "Unsupported value.", param="temperature"),
        refusal(400, "This response_format type is unavailable."),
    ]
    recount.ingest(write(NOTE))
    first, *_, last = model.bodies
    assert (
        first["response_format"]["json_schema"]["strict"],
        first["temperature"],
        "max_tokens" in first,
    ) == (True, 0, True)
    assert last.keys() == {"model", "messages", "response_format", "max_completion_tokens"}
    assert last["response_format"] == {"type": "json_object"}
    assert len(recount.rows("claims")) == 1


@pytest.mark.parametrize(
    "fault",
    [
        completion(SELECTED, "length"),
        completion(""),
        completion("{"),
        completion({"propositions": "none", "references": []}),
        completion(None, refusal="No."),
        refusal(400, "Too long.", type="exceed_context_size_error"),
        refusal(500, "Down.", {"Retry-After": 0}),
        refusal(200, "Upstream broke.", {"Retry-After": 0}, code=502),
    ],
)
def test_a_bad_reply_is_never_an_empty_result(recount, write, model, fault):
    model.intercept = lambda _: fault
    assert recount.ingest(write(NOTE), status=3)["pending"]["claims"] == 1
    assert [job["status"] for job in recount.listed("work")] == ["dead"]
    assert recount.rows("claims") == []
    model.intercept = lambda _: None
    recount.run("retry")
    recount.run("work")
    assert [claim["extractor"] for claim in recount.rows("claims")] == ["model"]


def test_a_request_that_is_cut_off_is_split_and_one_bad_chunk_costs_only_its_dependents(
    recount, write, model
):
    def intercept(body):
        chunks = asked(body)["chunks"]
        return completion("{", "length") if len(chunks) > 2 or "Kiln 15 " in json.dumps(chunks) else None

    model.intercept = intercept
    recount.ingest(write({"a.md": "\n\n".join(long_note(30))}), status=3)
    assert len(recount.rows("claims")) == 21


def test_a_prompt_that_the_server_cut_short_is_noticed(recount, write, model):
    model.faults = [completion({"propositions": [], "references": []}) | {"usage": {"prompt_tokens": 1024}}]
    recount.ingest(write({"a.md": "\n\n".join(long_note(16))}), "--set", "claims.request_characters=9000")
    assert len(recount.rows("claims")) == 16


def test_retry_after_is_obeyed_and_a_deadline_ends_a_call(recount, write, model):
    times = []
    answers = [lambda: refusal(429, "Slow down.", {"Retry-After": 1}), lambda: model.closing.wait(20)]
    model.intercept = lambda _: times.append(time.monotonic()) or (answers.pop(0)() if answers else None)
    assert recount.ingest(write(NOTE), "--set", "backend.timeout_seconds=1")["model_calls"] == 4
    assert times[1] - times[0] >= 0.99


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (refusal(429, "Spent.", type="insufficient_quota"), "Add credit"),
        (refusal(402, "Spent."), "Add credit"),
        (refusal(401, "Wrong key: the-very-secret-key"), "Check the key"),
        (refusal(404, "No such model."), "Check the model"),
        (refusal(429, "Tomorrow.", {"Retry-After": 3600}), "60 minutes"),
    ],
)
def test_what_needs_the_user_pauses_at_once_and_loses_nothing(recount, write, model, fault, advice):
    recount.settings["backend.api_key_env"] = "CHAT_KEY"
    recount.env["CHAT_KEY"] = "the-very-secret-key"
    model.faults = [fault]
    done = recount.run("ingest", write(notes(5)))
    assert advice in done.stderr
    assert [request.authorization for request in model.requests] == ["Bearer the-very-secret-key"]
    assert recount.rows("claims") == []
    assert traces(recount, b"very-secret") == []
    assert "very-secret" not in done.stdout + done.stderr
    recount.run("work")
    assert len(recount.rows("claims")) == 5


def test_max_tokens_is_a_hard_stop_and_a_dry_run_estimates(recount, write, model):
    folder = write(notes(20))
    assert recount.ingest(folder, "--dry-run")["estimate"]["model_calls"] == 40
    answer = recount.ingest(folder, "--max-tokens", 6000, "--parallel-extractions", 4)
    assert 0 < answer["model_tokens"] <= 6000
    assert "--max-tokens" in answer["notes"][0]
    assert answer["model_calls"] + recount.json("work")["model_calls"] == 40


def test_a_large_bill_from_a_remote_model_needs_consent(recount, write):
    # Without its key the model is never called, so the address is never looked up.
    recount.settings |= {
        "backend.base_url": "https://model.invalid/v1",
        "backend.model": "m",
        "backend.api_key_env": "UNSET_KEY",
    }
    assert "--yes" in recount.run("ingest", write(notes(700))).stderr
    assert "not set" in recount.run("work", "--yes").stderr


def count_overlap(server):
    """Returns a list that gets how many calls are open at the start of each."""
    lock, open_calls, seen = threading.Lock(), [], []

    def intercept(_):
        with lock:
            open_calls.append(1)
            seen.append(len(open_calls))
        time.sleep(0.1)
        open_calls.pop()

    server.intercept = intercept
    return seen


def test_lanes_share_the_work_and_outlive_one_that_has_no_credit(recount, write, model, tmp_path):
    with closing(ChatService()) as other:
        lanes = "  - {name: a, parallel_extractions: 3}\n"
        lanes += f"  - name: b\n    model: second\n    base_url: {other.url}\n"
        (tmp_path / "lanes.yaml").write_text(
            f"backend:\n  api_key_env: CHAT_KEY\n  extraction_backends:\n{lanes}"
        )
        recount.env["CHAT_KEY"] = "key"
        first, second = count_overlap(model), count_overlap(other)
        recount.ingest(write(notes(12)), "--config", tmp_path / "lanes.yaml")
        assert (max(first), max(second)) == (3, 1)
        assert {request.authorization for request in other.requests} == {None}

        other.faults = [refusal(402, "Spent.")]
        recount.ingest(write(notes(20)), "--config", tmp_path / "lanes.yaml")
        assert len(recount.rows("claims")) == 20


def test_processes_share_a_back_ends_slots(recount, write, model):
    recount.ingest(write(notes(6)), "--through", "embed")
    seen = count_overlap(model)
    workers = [recount.start("work") for _ in range(2)]
    assert [worker.communicate() and worker.returncode for worker in workers] == [0, 0]
    assert (max(seen), len(seen)) == (1, 12)


def test_doctor_makes_one_real_request(recount, model):
    def finding(**options):
        return next(
            check for check in recount.json("doctor", **options)["checks"] if check["name"] == "chat model"
        )

    assert (finding()["status"], len(model.requests)) == ("ready", 1)
    model.faults = [completion("Sure!")]
    assert "not JSON" in finding(status=1)["detail"]
