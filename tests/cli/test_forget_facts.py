"""What forgetting does to the facts and entities that other documents share."""

import json
import random
import time
from datetime import UTC, datetime

import pytest
from chat_server import chat_lines
from conftest import Recount
from traces import traces

SAID = [
    ("2020-03-02", "I joined Acme Robotics yesterday."),
    ("2021-01-05", "I work at Acme Robotics. I live in Porto."),
    ("2023-06-15", "I left Acme Robotics yesterday."),
    ("2023-07-03", "I started working at Globex Labs today. I am 34 years old."),
    ("2023-07-03", "I live in Lisbon. Ivo Brandt works at Globex Labs."),
    ("2024-02-01", "I moved to Oslo yesterday. I am married to Ivo Brandt."),
    ("2024-05-01", "I do not work at Globex Labs. I am 35 years old."),
]


def ingest_one(recount, write, number):
    day, text = SAID[number]
    folder = write({f"{number}.jsonl": chat_lines(text, day=day)})
    recount.ingest(folder / f"{number}.jsonl")
    return folder / f"{number}.jsonl"


def now():
    time.sleep(0.01)
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def beliefs(recount, *options):
    fields = ("id", "statement", "valid_from", "valid_to", "support", "against", "contradicts")
    return sorted([fact[field] for field in fields] for fact in recount.json("facts", *options)["facts"])


def entities(recount):
    return [(row["name"], row["aliases"], row["summary"]) for row in recount.rows("entities")]


@pytest.mark.parametrize("seed", range(8))
def test_the_rest_is_as_if_it_had_never_been_ingested(recount, write, tmp_path, seed):
    rng = random.Random(seed)
    order = rng.sample(range(len(SAID)), len(SAID))
    paths = {number: ingest_one(recount, write, number) for number in order}
    withdrawn, *forgotten = rng.sample(order, 4)
    recount.run("withdraw", paths[withdrawn])
    recount.run("forget", paths[forgotten[0]], "--yes")
    recount.run("forget", *(paths[number] for number in forgotten[1:]), "--yes")
    recount.run("check")
    fresh = Recount(tmp_path / "fresh")
    fresh.ingest(*(paths[number] for number in order if number not in (withdrawn, *forgotten)))
    assert beliefs(recount) == beliefs(fresh) == beliefs(recount, "--believed-at", now())
    assert entities(recount) == entities(fresh)
    assert recount.json("rebuild")["changed"] == 0


def test_a_facts_history_keeps_what_others_said_and_loses_its_dates(recount, write):
    ingest_one(recount, write, 1)
    earlier, alone = now(), beliefs(recount)
    paths = [ingest_one(recount, write, number) for number in (0, 2)]
    assert traces(recount, b"2020-03-01")
    recount.run("forget", *paths, "--yes")
    assert traces(recount, b"2020-03-0") == traces(recount, b"2023-06-1") == []
    assert beliefs(recount) == beliefs(recount, "--believed-at", earlier) == alone


def test_a_fact_that_it_began_is_believed_from_its_other_source_on(recount, write):
    first = ingest_one(recount, write, 0)
    earlier = now()
    ingest_one(recount, write, 1)
    later = now()
    recount.run("forget", first, "--yes")
    assert beliefs(recount, "--believed-at", earlier) == []
    assert beliefs(recount, "--believed-at", later) == beliefs(recount) != []
    assert traces(recount, b"2020-03-0") == []


def test_an_entity_loses_the_name_that_only_it_gave(recount, write):
    def mail(name, text):
        return f"From: {name} <lena@example.org>\nDate: 5 Mar 2024 10:00 +0000\nSubject: Hi\n\n{text}\n"

    recount.ingest(write({"a.eml": mail("Lena Zqxjvw", "I live in Porto.")}))
    folder = write({"b.eml": mail("Lena", "I work at Acme Robotics.")})
    recount.ingest(folder)
    assert "Lena Zqxjvw works for Acme Robotics." in json.dumps(recount.rows("facts"))
    recount.run("forget", folder / "a.eml", "--yes")
    assert traces(recount) == []
    assert [fact["statement"] for fact in recount.rows("facts")] == ["Lena works for Acme Robotics."]
    recount.run("check")


@pytest.mark.parametrize(
    "merges",
    [
        [("Ada Quill", "Lena Zqxjvw"), ("Bo Marsh", "Lena Zqxjvw")],
        [("Ada Quill", "Lena Zqxjvw"), ("Lena Zqxjvw", "Bo Marsh")],
        [("Lena Zqxjvw", "Ada Quill"), ("Ada Quill", "Bo Marsh")],
    ],
)
def test_entities_that_were_merged_through_an_erased_one_stay_merged(recount, write, merges):
    others = "Ada Quill works at Acme Robotics. Bo Marsh lives in Porto."
    folder = write({"a.md": "Lena Zqxjvw knows Ivo Brandt.", "b.md": others})
    recount.ingest(folder)
    for pair in merges:
        recount.run("merge", *pair)
    recount.run("forget", folder / "a.md", "--yes")
    assert traces(recount) == []
    recount.run("check")
    assert recount.json("rebuild")["changed"] == 0
    facts = recount.rows("facts")
    assert (len(facts), len({fact["subject"]["id"] for fact in facts})) == (2, 1)
