"""Facts from a chat model: what they cost, and the work that waits."""

import json
import re

import pytest
from chat_server import asked, completion
from fact_server import observation, relation, stage_of

WORKS = "Ada Lee works at Acme."
EARNS = "Ada Lee earns her living at Acme."
STATEMENT = "Ada Lee works for Acme."
NO_CREDIT = (402, {}, {"error": {"message": "Spent."}})


@pytest.fixture(autouse=True)
def two_wordings(script):
    script.assertions = {
        WORKS: [relation("Ada Lee", "works_for", "Acme")],
        EARNS: [relation("Ada Lee", "other:earns_at", "Acme")],
    }
    script.verdicts = {EARNS: ("same", STATEMENT)}


def facts(recount):
    return [(fact["statement"], fact["support"], fact["backend"]) for fact in recount.rows("facts")]


def stages(model):
    return [stage_of(body) for body in model.bodies]


def fail_at(model, script, stage, fault):
    model.intercept = lambda body: fault if stage_of(body) == stage else script.reply_to(body)


def test_a_long_document_takes_at_most_five_calls_for_3000_characters(recount, write, model, script):
    # Every sentence is a claim, and every batch after the first has names and facts to weigh.
    sentences = [f"Kilnworks fired {n + 100} mugs in the tall brick kiln." for n in range(400)]
    for n, sentence in enumerate(sentences):
        script.assertions[sentence] = [observation("Kilnworks", "event", f"fired {n + 100} mugs")]
    script.selection = lambda question: {
        "propositions": [
            {"chunk": chunk["label"], "quote": quote}
            for chunk in question["chunks"]
            for quote in chunk["turns"][0]["text"].split("\n\n")
        ],
        "references": [],
    }
    text = "\n\n".join(sentences)
    summary = recount.ingest(write({"a.md": text}))
    assert len(facts(recount)) == 400
    assert {"resolve", "adjudicate"} < set(stages(model))
    assert summary["model_calls"] == len(model.requests) <= 5 * len(text) / 3000
    assert max(len(one.get("compare", [])) for one in script.inputs("adjudicate")[-1]["assertions"]) <= 7


def test_documents_share_a_batch_and_the_model_sees_no_ids(recount, write, model):
    folder = write({f"{n}.md": f"Kiln {n} is hot." for n in range(10)} | {"a.md": WORKS})
    assert recount.ingest(folder, "--dry-run")["estimate"]["model_calls"] == 22 + 3
    recount.ingest(folder)
    assert stages(model)[22:] == ["normalise"]
    assert recount.ingest(write({"b.md": EARNS}))["model_calls"] == 5
    for request in model.requests:
        assert not re.search(rb"\b(ent|fct|clm|doc)_", request.body)
    assert all("Acme" not in body["messages"][0]["content"] for body in model.bodies)


def test_what_was_paid_for_is_not_asked_again(recount, write, model):
    recount.ingest(write({"a.md": WORKS}))
    folder = write({"b.md": EARNS})
    recount.ingest(folder)
    changes = len(recount.json("changes")["changes"])
    model.requests.clear()

    (folder / "b.md").rename(folder / "moved.md")
    recount.ingest(write({"copy.md": EARNS}))
    recount.put_file("patterns.txt", "# Changed.\nuses: {subject} earn her living at {object}\n")
    recount.run("work", "--set", "facts.backend=rules")
    recount.run("work", "--set", "backend.model=second")
    recount.run("rebuild")
    assert len(recount.json("changes")["changes"]) == changes
    recount.run("withdraw", folder / "a.md")
    recount.run("withdraw", "--undo", folder / "a.md")
    assert (facts(recount), model.requests) == ([(STATEMENT, 2, "model")], [])
    recount.run("check")


def test_a_reworded_claim_does_not_close_its_fact(recount, write, script):
    recount.ingest(write({"a.md": WORKS}))
    script.assertions["Ada Lee is employed at Acme."] = script.assertions[WORKS]
    recount.ingest(write({"a.md": "Ada Lee is employed at Acme."}))
    assert [change["change"] for change in recount.json("changes")["changes"]] == ["created"]


@pytest.mark.parametrize("stage", ["normalise", "resolve", "adjudicate"])
def test_work_waits_and_resumes_at_its_step(recount, write, model, script, stage):
    recount.ingest(write({"a.md": WORKS}))
    fail_at(model, script, stage, NO_CREDIT)
    summary = recount.ingest(write({"b.md": EARNS}))
    assert (summary["pending"]["facts"], facts(recount)) == (1, [(STATEMENT, 1, "model")])
    assert [(job["stage"], job["status"], job["items"]) for job in recount.listed("work")] == [
        ("facts", "waiting", 1)
    ]
    unset = ("--set", "backend.model=", "--set", "backend.base_url=")
    assert "none is set" in recount.run("work", *unset).stderr
    model.intercept = script.reply_to
    model.requests.clear()
    assert recount.json("work")["pending"]["facts"] == 0
    assert (stages(model)[0], facts(recount), recount.listed("work")) == (
        stage,
        [(STATEMENT, 2, "model")],
        [],
    )


def test_waiting_work_goes_with_its_text_or_to_the_rules_on_request(recount, write, model, script):
    fail_at(model, script, "normalise", NO_CREDIT)
    folder = write({"a.md": WORKS})
    recount.ingest(folder)
    recount.ingest(write({"b.md": EARNS}))
    assert (facts(recount), len(recount.listed("work"))) == ([], 2)
    recount.run("withdraw", folder / "b.md")
    assert recount.json("work", "--set", "facts.backend=rules")["pending"]["facts"] == 0
    assert (facts(recount), recount.listed("work")) == ([(STATEMENT, 1, "rules")], [])


def test_one_bad_claim_costs_only_itself(recount, write, model, script):
    def intercept(body):
        is_bad = stage_of(body) == "normalise" and "Kiln" in json.dumps(asked(body))
        return completion("{", "length") if is_bad else script.reply_to(body)

    model.intercept = intercept
    summary = recount.ingest(write({"a.md": WORKS, "b.md": "Kiln 1 is hot.", "c.md": EARNS}), status=3)
    assert (summary["pending"]["facts"], sum(support for _, support, _ in facts(recount))) == (1, 2)
    assert [(job["status"], job["items"]) for job in recount.listed("work")] == [("dead", 1)]
    model.intercept = script.reply_to
    recount.run("retry")
    assert recount.json("work")["model_calls"] == 1


def test_a_claim_that_ends_during_the_call_gives_no_fact(recount, write, model, script):
    folder = write({"a.md": WORKS})

    def intercept(body):
        if stage_of(body) == "normalise":
            recount.run("withdraw", folder / "a.md", timeout=10)  # It would hang on an open transaction.
        return script.reply_to(body)

    model.intercept = intercept
    recount.ingest(folder)
    assert (facts(recount), recount.listed("work"), recount.json("entities")["entities"]) == ([], [], [])
    recount.run("check")


def test_claims_and_facts_share_one_budget_and_one_pause(recount, write, model, script):
    summary = recount.ingest(write({"a.md": WORKS}), "--max-tokens", 3000)
    assert (stages(model), summary["pending"]["facts"]) == (["selection", "claimify"], 1)
    assert "--max-tokens" in summary["notes"][0]
    model.requests.clear()
    model.faults = [NO_CREDIT]
    recount.ingest(write({"b.md": EARNS}))
    assert stages(model) == ["selection"]


def test_the_model_reads_the_rules_claims_only_on_request(recount, write, model):
    recount.settings["claims.backend"] = "rules"
    assert recount.ingest(write({"a.md": WORKS}))["model_calls"] == 0
    assert recount.json("work", "--set", "facts.backend=model")["model_calls"] > 0
    recount.run("work")
    assert facts(recount) == [(STATEMENT, 1, "model")]
    recount.run("reextract")
    assert facts(recount) == [(STATEMENT, 1, "rules")]


def test_a_note_does_not_wait_for_the_backlog(recount, write, model, script):
    fail_at(model, script, "normalise", NO_CREDIT)
    recount.ingest(write({"a.md": "Kiln 1 is hot."}))
    model.intercept = script.reply_to
    recount.run("remember", WORKS)
    assert (facts(recount), len(recount.listed("work"))) == ([(STATEMENT, 1, "model")], 1)


def test_a_batch_takes_three_rounds_and_asks_nothing_twice(recount, write, model, script, tmp_path):
    recount.ingest(write({"a.md": WORKS}))
    notes = {
        f"{n}.md": f"Ada Lee earns her living at Acme, in hall {n} {'and so on ' * 20}there."
        for n in range(3)
    }
    for text in notes.values():
        script.assertions[text], script.verdicts[text] = script.assertions[EARNS], script.verdicts[EARNS]
    del recount.settings["backend.base_url"]
    recount.settings["claims.request_characters"] = 200
    recount.ingest(write(notes))
    rounds = []
    while requests := [json.loads(line) for line in recount.run("batch", "export").stdout.splitlines()]:
        rounds.append([stage_of(request["body"]) for request in requests])
        answers = (
            {"custom_id": one["custom_id"], "response": {"body": script.reply_to(one["body"])}}
            for one in requests
        )
        (tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, answers)))
        recount.run("batch", "import", tmp_path / "answers.jsonl")
        assert len(rounds) <= 5
    assert rounds[2:] == [[stage] * 3 for stage in ("normalise", "resolve", "adjudicate")]
    assert facts(recount) == [(STATEMENT, 4, "model")]
