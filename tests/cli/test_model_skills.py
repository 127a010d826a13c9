"""Skills with a chat model, which proposes while code decides."""

import re

import pytest
from chat_server import asked, completion
from conversations import chat
from traces import traces

ME = "Ada Lee"
TYPES = {"built": "implemented", "watched": "studied", "master": "self_claimed"}


class Judge:
    """Finds "I VERB ... SKILL.", and calls everyone an expert."""

    def __init__(self):
        self.asked = {"evidence": [], "names": [], "level": []}
        self.extra, self.synonyms, self.fails = [], {}, set()

    def __call__(self, body):
        question = asked(body)
        if "summary" in question:
            reply = {"reason": "It says: " + question["records"][0]["quote"], "level": "expert"}
            return self.answer("level", question, reply)
        if "domains" in question:
            names = [
                {
                    "label": one["label"],
                    "skill": self.synonyms.get(one["name"], one["name"]),
                    "domain": "nowhere",
                }
                for one in question["names"]
            ]
            return self.answer("names", question, {"names": names})
        if "texts" not in question["chunks"][0]:
            return None
        records = [
            {
                "chunk": chunk["label"],
                "quote": found[0],
                "skill": found[2],
                "type": TYPES[found[1]],
                "certainty": "high",
            }
            for chunk in question["chunks"]
            for found in re.finditer(r"I (built|watched|master)[^.]* (\S+)\.", " ".join(chunk["texts"]))
        ]
        return self.answer("evidence", question, {"records": records + self.extra})

    def answer(self, step, question, reply):
        self.asked[step].append(question)
        return (401, {}, {"error": {"message": "No key."}}) if step in self.fails else completion(reply)

    def calls(self):
        counts = {step: len(questions) for step, questions in self.asked.items() if questions}
        self.asked = {step: [] for step in self.asked}
        return counts


@pytest.fixture
def judge(recount, model):
    recount.settings["skills.backend"] = "auto"
    model.intercept = Judge()
    return model.intercept


@pytest.fixture
def say(recount, write):
    def ingest(name, text, *args):
        return recount.ingest(write({f"{name}.jsonl": chat((ME, "2024-03-05", text))}), "--owner", ME, *args)

    return ingest


def levels(recount):
    return {skill["name"]: skill["level"] for skill in recount.json("skills", "--all")["skills"]}


def test_the_caps_hold_whatever_the_model_says(recount, judge, say):
    say("a", "I built a shop in PHP. I watched a talk on Haskell. I master all of Kubernetes.")
    assert levels(recount) == {"PHP": 3, "Haskell": 2, "Kubernetes": 1}
    why = recount.json("why", "PHP")
    assert (why["skill"]["backend"], why["evidence"][0]["backend"]) == ("model", "model")


def test_the_model_sees_and_can_quote_only_the_owners_words(recount, judge, write):
    theirs = "I built a compiler in Haskell."
    judge.extra = [
        {"chunk": "C1", "quote": theirs, "skill": "Haskell", "type": "implemented", "certainty": "high"}
    ]
    turns = [("Ben Osei", "2024-03-05", theirs), (ME, "2024-03-05", "I built a shop in PHP.")]
    recount.ingest(write({"a.jsonl": chat(*turns)}), "--owner", ME)
    assert "Haskell" not in str(judge.asked["evidence"])
    assert list(levels(recount)) == ["PHP"]
    proposals = recount.json("show", recount.rows("passages")[0]["id"])["skill_proposals"]
    assert [one["drop"] for one in proposals if "drop" in one] == ["a quote that is not in the owner's words"]


def test_one_new_record_costs_at_most_two_calls(recount, judge, say):
    say("a", "I built a shop in PHP. I built a parser in Haskell. I built a game in C++.")
    judge.calls()
    say("b", "I built a blog in PHP.")
    assert judge.calls() == {"evidence": 1, "level": 1}

    say("c", "I built a hut by Zorbcraft.", "--score-mode", "none")
    judge.calls()
    assert recount.json("score")["model_calls"] == 2
    assert judge.calls() == {"names": 1, "level": 1}

    assert say("c", "I built a hut by Zorbcraft.")["model_calls"] == 0
    assert say("copy", "I built a hut by Zorbcraft.")["model_calls"] == 0
    before = recount.json("skills")
    recount.run("rebuild")
    assert (judge.calls(), recount.json("skills")) == ({}, before)
    recount.run("score", "--mode", "full", "--parallel-scores", 3)
    assert (judge.calls(), recount.json("skills")) == ({"names": 1, "level": 4}, before)


def test_synonyms_merge_but_not_across_signs_or_digits(recount, judge, say):
    judge.synonyms = {"Zorbing-craft": "Zorbcraft", "Zorbcraft++": "Zorbcraft", "Phpish": "PHP programming"}
    say("a", " ".join(f"I built a hut by {name}." for name in ["Zorbcraft", *judge.synonyms]))
    assert sorted(levels(recount)) == ["PHP", "Zorbcraft", "Zorbcraft++"]


def test_an_outage_leaves_the_old_graph_whole_and_nothing_falls_back(recount, judge, say):
    say("a", "I watched a talk on PHP.")
    judge.fails = {"evidence"}
    assert say("b", "I built a shop in PHP. I built a game in C++.")["pending"]["skills"] == 1
    judge.fails = {"level"}
    assert "Scoring waits" in recount.json("work")["notes"][0]
    assert levels(recount) == {"PHP": 2}
    judge.fails = set()
    assert recount.json("work")["pending"]["skills"] == 0
    assert levels(recount) == {"PHP": 3, "C++": 3}


def test_old_text_goes_to_the_model_only_on_request(recount, judge, say):
    say("a", "I built a shop in PHP.", "--set", "backend.model=", "--set", "backend.base_url=")
    recount.run("work")
    assert judge.calls() == {}
    recount.run("reextract")
    assert judge.calls() == {"evidence": 1, "level": 1}


def test_withdrawing_needs_no_call_and_drops_the_models_reason(recount, judge, say, tmp_path):
    say("a", "I built a secret shop in PHP.")
    say("b", "I watched a talk on PHP.")
    assert "secret" in str(recount.json("why", "PHP")["reasons"])
    judge.calls()
    recount.run("withdraw", tmp_path / "in/a.jsonl")
    assert (judge.calls(), levels(recount)) == ({}, {"PHP": 2})
    assert "secret" not in str(recount.json("why", "PHP"))
    recount.run("work")
    assert judge.calls() == {"level": 1}


def test_forgetting_leaves_nothing_of_a_skill_that_came_only_from_it(recount, judge, say, tmp_path):
    say("a", "I built a Qwvxshop in PHP. I built a hut by Zqxjcraft.")
    say("b", "I watched a talk on PHP.")
    recount.run("curate", "lock", "Zqxjcraft", "4")
    recount.run("forget", tmp_path / "in/a.jsonl", "--yes")
    assert levels(recount) == {"PHP": 2}
    assert traces(recount, b"qxjcraft") == traces(recount, b"wvxshop") == []
