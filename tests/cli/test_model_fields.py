"""Declared fields that a chat model fills."""

import json
import re
import threading

import pytest
from chat_server import asked, completion
from conftest import PROJECT
from traces import traces

BLANK = {"company_name": None, "doc_type": None, "fiscal_quarter": None, "fiscal_year": []}


def filing(company, year=2024):
    return f"Annual report of {company} for {year}.\n\nRevenue rose."


def stored(body):
    return asked(body)["fields"][0]["stored"]


def read_filing(body, **changes):
    company, year = re.search(r"of (.+) for (\d+)", asked(body)["text"]).groups()
    said = BLANK | {"company_name": company, "doc_type": "10-k", "fiscal_year": [int(year)]} | changes
    return completion({field["name"]: said.get(field["name"]) for field in asked(body)["fields"]})


@pytest.fixture
def model(recount, model):
    recount.settings |= {"metadata.preset": "financial", "claims.backend": "rules", "backend.max_retries": 0}
    model.intercept = read_filing
    return model


def metadata(recount):
    return [row["metadata"] for row in recount.listed("documents")]


def companies(recount):
    (facet,) = recount.json("facets", "company_name")["facets"]
    return {one["value"]: one["documents"] for one in facet["values"]}


def test_the_preset_is_filled_once_for_each_version(recount, write, model):
    folder = write({"a.md": filing("Acme Corp.")})
    assert recount.ingest(folder, "--dry-run")["estimate"]["model_calls"] == 1
    assert recount.ingest(folder)["model_calls"] == 1
    assert metadata(recount) == [{"company_name": "acme corp.", "doc_type": "10-k", "fiscal_year": [2024]}]
    assert recount.ingest(write({"copy.md": filing("Acme Corp.")}))["model_calls"] == 0
    assert recount.ingest(write({"a.md": filing("Acme Corp.", 2025)}))["model_calls"] == 1
    assert recount.found("annual", "--where", "fiscal_year=2025") == ["a.md"]
    assert recount.found("annual", "--where", "fiscal_year=2024") == ["copy.md"]
    recount.run("check")


def test_the_model_reads_only_the_opening_and_as_data(recount, write, model):
    recount.settings["metadata.opening_characters"] = 100
    text = filing("Acme") + " Ça va." * 100
    recount.ingest(write({"a.md": text}))
    (body,) = model.bodies
    assert asked(body)["text"] == text[:100]
    assert "Acme" not in body["messages"][0]["content"]
    assert recount.ingest(write({"a.md": text + " The end."}))["model_calls"] == 0
    assert companies(recount) == {"acme": 1}


def test_it_is_shown_the_stored_values_with_those_of_this_run(recount, write, model):
    recount.ingest(write({"a.md": filing("Acme")}), "--meta", "company_name=Given Ltd")
    recount.ingest(write({f"{name}.md": filing(name) for name in ("Globex", "Initech", "Hooli")}, "more"))
    assert [len(stored(body)) for body in model.bodies[1:]] == [1, 2, 3]
    assert set(stored(model.bodies[-1])) < set(companies(recount))
    assert "company_name" not in json.dumps(model.bodies[0])


def test_among_many_stored_values_it_is_shown_those_that_the_text_names(recount, write, model):
    names = [f"{a}{b}ex Inc." for a in "BCDFGHJKLM" for b in ("al", "or", "um", "in", "es", "yz")]
    recount.ingest(write({f"{at}.md": filing(name) for at, name in enumerate(names)}))
    recount.ingest(write({"new.md": filing("MYZEX", 2025)}))
    assert (stored(model.bodies[-1])[0], len(stored(model.bodies[-1]))) == ("myzex inc.", 40)


@pytest.mark.parametrize("parallel", [1, 4])
def test_a_company_keeps_one_spelling_though_the_model_does_not(recount, write, model, parallel):
    names = ["Acme Corp.", "ACME Corporation", "Acme, Corp", "Acme Ltd"]
    recount.ingest(
        write({f"{at}.md": filing(name) for at, name in enumerate(names)}), "--parallel-extractions", parallel
    )
    assert sorted(companies(recount).values()) == [1, 3]
    assert companies(recount)["acme ltd"] == 1


def test_calls_side_by_side_agree_on_a_name_that_only_the_model_can_match(recount, write, model):
    both = threading.Barrier(2)

    def copy_stored(body):
        if stored(body):
            return read_filing(body, company_name=stored(body)[0])
        both.wait(timeout=30)
        return read_filing(body)

    model.intercept = copy_stored
    folder = write({"a.md": filing("IBM"), "b.md": filing("International Business Machines")})
    recount.ingest(folder, "--parallel-extractions", 2)
    assert list(companies(recount).values()) == [2]


def test_a_loose_answer_is_brought_to_the_declaration(recount, write, model):
    loose = {
        "company_name": "N/A",
        "doc_type": "10K",
        "fiscal_quarter": "H2",
        "fiscal_year": ["2024", "soon"],
    }
    model.intercept = lambda body: completion(loose)
    recount.ingest(write({"a.md": filing("Acme")}))
    assert metadata(recount) == [{"doc_type": "10-k", "fiscal_year": [2024]}]


def test_it_is_asked_only_what_nothing_else_has_set(recount, write, model):
    recount.settings["metadata.fields"] = "[{name: doc_type, path_pattern: '10-[kq]'}]"
    folder = write({"10-q.md": "---\nfiscal_year: 2019\n---\n" + filing("Acme")})
    recount.ingest(folder)
    assert [field["name"] for field in asked(model.bodies[0])["fields"]] == ["company_name", "fiscal_quarter"]
    recount.ingest(folder, "--meta", "company_name=Given")
    assert metadata(recount) == [{"company_name": "Given", "doc_type": "10-q", "fiscal_year": [2019]}]
    recount.ingest(folder, "--meta", "company_name=")
    assert (companies(recount), len(model.requests)) == ({"acme": 1}, 1)


def test_a_new_field_costs_only_itself(recount, write, model):
    recount.ingest(write({"a.md": filing("Acme")}))
    recount.settings["metadata.fields"] = "[{name: auditor, description: Who audited it.}]"
    model.intercept = lambda body: read_filing(body, auditor="Tick & Bash")
    recount.run("work")
    assert asked(model.bodies[-1])["fields"] == [
        {"name": "auditor", "description": "Who audited it.", "stored": []}
    ]
    assert (metadata(recount)[0]["auditor"], companies(recount)) == ("Tick & Bash", {"acme": 1})


@pytest.mark.parametrize("fault", [(500, {}, {"error": {"message": "Down."}}), completion("no JSON")])
def test_a_failure_waits_for_retry_and_leaves_the_document_searchable(recount, write, model, fault):
    model.intercept = lambda body: fault if "Acme" in asked(body)["text"] else read_filing(body)
    folder = write({"a.md": filing("Acme"), "b.md": filing("Globex")})
    assert recount.ingest(folder, status=3)["pending"]["metadata"] == 1
    assert recount.found("acme") == ["a.md"]
    filtered = recount.json("search", "acme", "--where", "company_name=acme")
    assert (filtered["empty"], filtered["pending"]["metadata"]) == ("not_processed", 1)
    (job,) = recount.listed("work")
    assert (job["stage"], job["status"], job["source"]) == ("metadata", "dead", str(folder / "a.md"))
    model.intercept = read_filing
    assert recount.ingest(folder, status=3)["model_calls"] == 0
    recount.run("retry")
    recount.run("work")
    assert companies(recount) == {"acme": 1, "globex": 1}


def test_without_a_model_fields_wait_and_say_why(recount, model):
    backend = {key: recount.settings.pop(key) for key in ("backend.model", "backend.base_url")}
    assert "wait for a chat model" in recount.run("ingest", PROJECT / "docs/filings").stderr
    assert {(job["status"], "backend.model" in job["reason"]) for job in recount.listed("work")} == {
        ("waiting", True)
    }
    recount.run("withdraw", PROJECT / "docs/filings/0001.md")
    recount.settings |= backend
    model.intercept = lambda body: completion(BLANK)
    assert recount.json("work")["model_calls"] == 4
    recount.run("withdraw", "--undo", PROJECT / "docs/filings/0001.md")
    assert recount.json("work")["model_calls"] == 1


def test_a_batch_fills_them_too(recount, write, model, tmp_path):
    del recount.settings["backend.base_url"]
    recount.ingest(write({"a.md": filing("Acme Corp."), "b.md": filing("ACME Corporation")}))
    answers = [
        {
            "custom_id": request["custom_id"],
            "response": {"status_code": 200, "body": read_filing(request["body"])},
        }
        for request in map(json.loads, recount.run("batch", "export").stdout.splitlines())
    ]
    (tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, answers)))
    assert recount.json("batch", "import", tmp_path / "answers.jsonl")["pending"]["metadata"] == 0
    assert list(companies(recount).values()) == [2]


@pytest.mark.parametrize("is_answered", [True, False])
def test_forgetting_leaves_no_trace_of_fields_or_their_work(recount, write, model, is_answered):
    if not is_answered:
        model.intercept = lambda body: (500, {}, {"error": {"message": asked(body)["text"]}})
    folder = write({"a.md": filing("Zqxjvw"), "b.md": filing("Acme")})
    recount.ingest(folder, status=None)
    assert ("field_answers" if is_answered else "jobs") in traces(recount)
    recount.run("forget", folder / "a.md", "--yes")
    assert traces(recount) == []
    recount.run("check")


def test_an_answer_that_comes_after_forgetting_is_not_stored(recount, write, model):
    folder = write({"a.md": filing("Zqxjvw")})

    def forget_first(body):
        recount.run("forget", folder / "a.md", "--yes")
        return read_filing(body)

    model.intercept = forget_first
    recount.ingest(folder)
    assert (len(model.requests), traces(recount)) == (1, [])
