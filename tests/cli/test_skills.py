"""The skill graph: whose work counts, how far it goes, and what the user can change."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest
from conftest import Recount
from conversations import chat

ME = "Ada Lee"


def ago(days):
    return (datetime.now(UTC) - timedelta(days)).date().isoformat()


def diary(text, days, name="day"):
    return {f"{name}-{day}.jsonl": chat((ME, ago(day), text.format(day))) for day in days}


def graph(recount, *args):
    return {skill["name"]: skill for skill in recount.json("skills", *args)["skills"]}


@pytest.fixture
def ingest(recount, write):
    return lambda files, *args: recount.ingest(write(files), "--owner", ME, *args)


def test_only_the_owners_own_words_count(recount, ingest):
    others = chat(("Ben Osei", ago(1), "I implemented a compiler in Haskell."))
    others += json.dumps({"role": "assistant", "text": "I implemented a cache in Rust."})
    ingest({"a.jsonl": others + "\n" + chat((ME, ago(1), "I debugged a parser in C++."))})
    assert list(graph(recount, "--all")) == ["C++"]


def test_naming_the_owner_later_credits_their_old_words(recount, write, ingest):
    recount.ingest(write(diary("I debugged parser {} in C++.", [1])))
    assert recount.json("skills")["empty"] == "no_match"
    ingest({})
    assert list(graph(recount)) == ["C++"]


LEVELS = {
    "self-description stops at 1": ("I am an expert in Kubernetes, {} times over.", range(0, 900, 10), 1),
    "consumption stops at 2": ("I watched part {} of a Kubernetes tutorial.", range(0, 900, 10), 2),
    "work within one month stops at 3": ("I debugged cluster {} with Kubernetes.", range(20), 3),
    "work over months is 4": ("I debugged cluster {} with Kubernetes.", range(0, 300, 20), 4),
    "leading work over years is 5": ("I designed cluster {} with Kubernetes.", range(0, 900, 15), 5),
}


@pytest.mark.parametrize(("text", "days", "level"), LEVELS.values(), ids=LEVELS)
def test_a_level_follows_the_kind_and_spread_of_the_evidence(recount, ingest, text, days, level):
    ingest(diary(text, days))
    assert graph(recount)["Kubernetes"]["level"] == level


def test_one_long_conversation_is_not_several_documents(recount, ingest):
    ingest({"all.jsonl": "".join(diary("I debugged parser {} in C++.", range(600, 0, -15)).values())})
    assert graph(recount)["C++"]["level"] == 3
    assert "three documents" in recount.json("why", "C++")["reasons"][-1]


def test_copies_of_a_file_count_once(recount, ingest):
    ingest({f"{n}.jsonl": chat((ME, ago(1), "I debugged a parser in C++.")) for n in range(9)})
    skill = graph(recount)["C++"]
    assert (skill["evidence"], skill["documents"]) == (1, 1)
    assert len(recount.json("why", "C++")["evidence"]) == 1


def test_freshness_goes_by_the_last_evidence(recount, ingest):
    ages = {"C++": 90, "C#": 91, "PHP": 180, "Haskell": 181, "Kubernetes": 365, "TypeScript": 366}
    ingest(
        {f"{day}.jsonl": chat((ME, ago(day), f"I built a tool with {name}.")) for name, day in ages.items()}
    )
    wanted = ["active", "warming", "warming", "stale", "stale", "historical"]
    assert [graph(recount)[name]["freshness"] for name in ages] == wanted


def test_why_quotes_the_source_and_names_related_skills(recount, ingest):
    ingest(diary("Hello. I built shop {} with PHP and PostgreSQL.", [1]))
    why = recount.json("why", "postgres")
    (record,) = why["evidence"]
    markdown = recount.json("show", record["document"])["markdown"].encode()
    assert markdown[record["start"] : record["end"]].decode() == record["quote"]
    assert "PostgreSQL" in record["quote"]
    assert [other["name"] for other in why["skill"]["related"]] == ["PHP"]
    assert recount.json("show", why["skill"]["id"]) == why
    assert "└─ PostgreSQL" in recount.run("skills", "postgres").stdout
    assert 'Did you mean "PHP"' in recount.run("why", "PHQ", status=1).stderr


@pytest.mark.in_folder
def test_scoring_can_wait_and_redoes_only_what_changed(recount, ingest):
    ingest(diary("I built shop {} with PHP.", [1], "php") | diary("I debugged parser {} in C++.", [1]))
    before = graph(recount)
    assert ingest(diary("I debugged parser {} in C++.", [2]), "--no-sync-graph")["pending"]["skills"] == 1
    assert graph(recount) == before

    run = recount.json("score")
    assert (run["status"], run["scored"], run["reused"]) == ("finished", 1, 1)
    assert graph(recount)["C++"]["evidence"] == 2
    lines = [json.loads(line) for line in (recount.store / "graph-score-runs.jsonl").read_text().splitlines()]
    assert [line["status"] for line in lines if line["run"] == run["run"]] == ["running", "finished"]
    assert json.loads((recount.store / "graph-score-progress.json").read_text())["run"] == run["run"]


@pytest.mark.in_folder
def test_scoring_on_the_way_changes_no_result(tmp_path, write):
    folder = write(diary("I built shop {} with PHP and PostgreSQL.", range(6)))
    plain, live = Recount(tmp_path / "plain"), Recount(tmp_path / "live")
    live.settings["graph_refresh.live_checkpoints_enabled"] = "true"
    live.settings["graph_refresh.live_checkpoint_min_interval_seconds"] = "1800.0"
    for recount in (plain, live):
        recount.ingest(folder, "--owner", ME)
    assert graph(live) == graph(plain) != {}
    runs = [(one.store / "graph-score-runs.jsonl").read_text().count("finished") for one in (plain, live)]
    assert runs == [1, 6]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_incremental_equals_full(recount, write, ingest, seed):
    rng = random.Random(seed)
    skills, verbs = (
        ["PHP", "C++", "C#", "Haskell", "PostgreSQL"],
        ["built a shop with", "read about", "taught"],
    )
    folder = write({"note.md": "Kilns."})
    for _ in range(14):
        name, action = f"{rng.randrange(6)}.jsonl", rng.random()
        text = f"I {rng.choice(verbs)} {' and '.join(rng.sample(skills, 2))}."
        if action < 0.6 or not (folder / name).exists():
            ingest({name: chat((ME, ago(rng.randrange(400)), text))})
        elif action < 0.7:
            (folder / name).unlink()
            ingest({}, "--yes")
        elif action < 0.85:
            recount.run("withdraw", folder / name, *rng.choice([[], ["--undo"]]))
        else:
            recount.run("curate", *rng.choice([["merge", *rng.sample(skills, 2)], ["undo"]]), status=None)
        incremental = graph(recount, "--all")
        recount.run("score", "--mode", "full")
        assert graph(recount, "--all") == incremental
    recount.run("check")


def test_withdrawal_reaches_skills_and_can_be_undone(recount, ingest, tmp_path):
    ingest(diary("I built shop {} with PHP.", [1]))
    before = graph(recount)
    recount.run("withdraw", tmp_path / "in/day-1.jsonl")
    assert graph(recount, "--all") == {}
    recount.run("withdraw", "--undo", tmp_path / "in/day-1.jsonl")
    assert graph(recount) == before != {}


def test_curation_outlasts_scoring_and_each_step_can_be_undone(recount, ingest):
    ingest(
        diary("I built shop {} with PHP, Haskell, C++ and C#.", [1]) | diary("I debugged {} in Haskell.", [2])
    )
    states = [graph(recount)]
    for step in [
        ("hide", "php"),
        ("rename", "C#", "Dotnet work"),
        ("lock", "Dotnet work", "expert"),
        ("merge", "Haskell", "C++"),
    ]:
        recount.run("curate", *step)
        states.append(graph(recount))
    recount.run("score", "--mode", "full")
    recount.run("rebuild")
    assert graph(recount) == states[-1]
    assert {name: skill["evidence"] for name, skill in states[-1].items()} == {"Dotnet work": 1, "C++": 2}
    assert (states[-1]["Dotnet work"]["level"], states[-1]["Dotnet work"]["id"]) == (5, states[0]["C#"]["id"])
    assert "PHP" not in json.dumps(states[-1])
    assert graph(recount, "--all")["PHP"]["hidden"]

    for state in reversed(states[:-1]):
        recount.run("curate", "undo")
        assert graph(recount) == state
    assert "nothing to undo" in recount.run("curate", "undo", status=1).stderr


def test_each_curation_has_an_opposite(recount, ingest):
    ingest(diary("I built shop {} with PHP and Haskell.", [1]))
    before = graph(recount)
    for action, *rest in [("hide",), ("lock", "4"), ("merge", "Haskell")]:
        recount.run("curate", action, "PHP", *rest)
        assert graph(recount) != before
        recount.run("curate", f"un{action}", "PHP")
        assert graph(recount) == before
    for wrong in [("lock", "PHP", "6"), ("rename", "PHP", "haskell"), ("merge", "PHP", "php"), ("hide",)]:
        recount.run("curate", *wrong, status=2)
