"""What is believed of the claims, and when it held."""

import itertools
import random

import pytest
from conftest import Recount
from conversations import chat

ADA, BEN = "Ada Lee", "Ben Osei"


def history(recount, predicate, *args):
    facts = recount.json("facts", "--entity", ADA, "--predicate", predicate, *args)["facts"]
    rows = [(f["object"]["name"], f["valid_from"], f["valid_to"], f["holds"]) for f in facts]
    return sorted(rows, key=str)


TIMELINES = {
    "a successor ends its predecessor on the day before": (
        [("2020-03-02", "I joined Acme yesterday."), ("2023-07-03", "I joined Globex today.")],
        [("Acme", "2020-03-01", "2023-07-02", "past"), ("Globex", "2023-07-03", None, "now")],
    ),
    "a stated end wins over an inferred one": (
        [
            ("2020-03-02", "I work at Acme."),
            ("2023-06-15", "I left Acme yesterday."),
            ("2023-07-03", "I joined Globex today."),
        ],
        [("Acme", None, "2023-06-14", "past"), ("Globex", "2023-07-03", None, "now")],
    ),
    "an end that names no employer ends the job of its time": (
        [
            ("2020-03-02", "I joined Acme today."),
            ("2021-06-15", "I quit my job yesterday."),
            ("2023-07-03", "I joined Globex today."),
        ],
        [("Acme", "2020-03-02", "2021-06-14", "past"), ("Globex", "2023-07-03", None, "now")],
    ),
    "a later word ends a fact but dates nothing": (
        [("2020-03-02", "I work at Acme."), ("2023-07-03", "I work at Globex.")],
        [("Acme", None, None, "past"), ("Globex", None, None, "now")],
    ),
    "coming back is a second fact": (
        [
            ("2018-01-08", "I joined Acme today."),
            ("2020-01-06", "I joined Globex today."),
            ("2022-01-03", "I joined Acme today."),
        ],
        [
            ("Acme", "2018-01-08", "2020-01-05", "past"),
            ("Acme", "2022-01-03", None, "now"),
            ("Globex", "2020-01-06", "2022-01-02", "past"),
        ],
    ),
    "an old job told of late stays old": (
        [("2020-01-06", "I joined Globex today."), ("2024-05-05", "I worked at Acme from 2012 to 2015.")],
        [("Acme", "2012-01-01", "2015-12-31", "past"), ("Globex", "2020-01-06", None, "now")],
    ),
    "the past tense ends nothing else": (
        [("2020-01-06", "I work at Globex."), ("2024-05-05", "I used to work at Acme.")],
        [("Acme", None, None, "past"), ("Globex", None, None, "now")],
    ),
    "a more exact date is kept": (
        [("2019-03-04", "I joined Acme today."), ("2022-05-05", "I joined Acme in 2019.")],
        [("Acme", "2019-03-04", None, "now")],
    ),
    "a corrected date is no new fact": (
        [("2021-03-04", "I joined Acme in 2019."), ("2022-05-05", "I joined Acme in 2018.")],
        [("Acme", "2018-01-01", None, "now")],
    ),
    "a start in a year cuts off no day on which the last job held": (
        [("2019-05-06", "I work at Acme."), ("2022-05-05", "I joined Globex in 2019.")],
        [("Acme", None, "2019-05-06", "past"), ("Globex", "2019-01-01", None, "now")],
    ),
    "a later denial ends a fact": (
        [("2019-05-06", "I work at Acme."), ("2022-05-05", "I do not work at Acme.")],
        [("Acme", None, None, "past")],
    ),
    "denials, plans and hearsay give no fact": (
        [
            ("2019-05-06", "I do not work at Acme."),
            ("2019-05-07", "I plan to join Globex next year."),
            ("2019-05-08", "Rumour has it that I work at Initech."),
        ],
        [],
    ),
}


@pytest.mark.parametrize(("turns", "wanted"), TIMELINES.values(), ids=TIMELINES)
def test_a_timeline_is_the_same_in_every_order_of_arrival(tmp_path, write, turns, wanted):
    files = [write({"chat.jsonl": chat((ADA, *turn))}, f"in-{n}") for n, turn in enumerate(turns)]
    for number, order in enumerate(itertools.permutations(files)):
        recount = Recount(tmp_path / f"store-{number}")
        for folder in order:
            recount.ingest(folder)
        assert history(recount, "works_for") == wanted


def test_a_date_keeps_the_facts_that_can_have_held_on_it(recount, write):
    turns = [("2015-04-01", "I used to work at Initech."), ("2020-03-02", "I joined Acme today.")]
    recount.ingest(write({"chat.jsonl": chat(*[(ADA, *turn) for turn in turns])}))

    def employers(day):
        return [row[0] for row in history(recount, "works_for", "--at", day)]

    assert employers("2010") == ["Initech"]
    assert employers("2020-03-01") == []
    assert employers("2020-03-02") == employers("today") == ["Acme"]
    assert "not a date" in recount.run("facts", "--at", "soon", status=2).stderr


def test_only_a_predicate_with_one_value_has_successors(recount, write):
    turns = [(ADA, "2020-01-01", "I use Blender. I live in Porto."), (ADA, "2022-01-01", "I use Krita.")]
    recount.ingest(write({"chat.jsonl": chat(*turns, (BEN, "2023-01-01", "I moved to Leeds today."))}))
    assert {fact["holds"] for fact in recount.rows("facts")} == {"now"}
    assert len(recount.rows("facts")) == 4


def test_a_town_does_not_replace_its_country(recount, write):
    turns = [(ADA, "2020-01-01", "I live in Portugal."), (ADA, "2022-01-01", "I moved to Porto today.")]
    recount.ingest(write({"chat.jsonl": chat(*turns)}))
    assert [row[3] for row in history(recount, "lives_in")] == ["now", "now"]


def test_an_undated_text_tells_its_story_in_order(recount, write):
    recount.ingest(write({"life.md": "Ada Lee moved to Leeds in 1990. Ada Lee lives in Porto."}))
    assert history(recount, "lives_in") == [
        ("Leeds", "1990-01-01", None, "past"),
        ("Porto", None, None, "now"),
    ]


def test_a_marriage_holds_and_ends_for_both(recount, write):
    recount.ingest(write({"a.md": "Ada Lee married Ben Osei in 2010. Ada Lee divorced Ben Osei in 2015."}))
    for name, other in [(ADA, BEN), (BEN, ADA)]:
        (fact,) = recount.json("facts", "--entity", name)["facts"]
        assert (fact["object"]["name"], fact["valid_to"]) == (other, "2015-12-31")


def test_an_event_can_recur_and_winning_is_not_taking_part(recount, write):
    text = (
        "Ada Lee won the Leeds Open in 2019. Ada Lee won the Leeds Open on 2019-06-02. "
        "Ada Lee won the Leeds Open in 2021. Ada Lee took part in the Leeds Open in 2022."
    )
    recount.ingest(write({"a.md": text}))
    assert [row[1:3] for row in history(recount, "won")] == [
        ("2019-06-02", "2019-06-02"),
        ("2021-01-01", "2021-12-31"),
    ]
    assert [row[1] for row in history(recount, "participated_in")] == ["2022-01-01"]


def test_both_sides_of_a_disagreement_are_always_returned(recount, write):
    files = {
        "a.jsonl": chat((BEN, "2024-03-01", "Ada Lee lives in Porto.")),
        "b.jsonl": chat(("Cy Dunn", "2024-03-03", "Ada Lee lives in Leeds.")),
    }
    recount.ingest(write(files))
    for command, key in [
        (("facts", "-k", "1"), "facts"),
        (("facts", "--entity", "Porto"), "facts"),
        (("facts", "Leeds"), "facts"),
        (("context", "Porto"), "facts"),
        (("graph", "Leeds"), "edges"),
    ]:
        one, other = recount.json(*command)[key]
        assert (one["contradicts"], other["contradicts"]) == ([other["id"]], [one["id"]])
        assert [(fact["holds"], fact["against"]) for fact in (one, other)] == [("now", 1)] * 2

    recount.ingest(write({"c.jsonl": chat((ADA, "2024-09-01", "I live in Leeds."))}))
    assert history(recount, "lives_in") == [("Leeds", None, None, "now"), ("Porto", None, None, "past")]
    assert [fact["contradicts"] for fact in recount.rows("facts")] == [[], []]


def test_two_dates_for_a_single_event_disagree_until_one_is_corrected(recount, write):
    def births():
        return sorted((f["valid_from"], f["support"], len(f["contradicts"])) for f in recount.rows("facts"))

    turns = [
        (BEN, "2024-03-01", "Ada Lee was born on 3 May 1980."),
        ("Cy Dunn", "2024-06-01", "Ada Lee was born on 4 May 1981."),
    ]
    recount.ingest(write({f"{n}.jsonl": chat(turn) for n, turn in enumerate(turns)}))
    assert births() == [("1980-05-03", 1, 1), ("1981-05-04", 1, 1)]
    recount.ingest(write({"c.jsonl": chat(("Cy Dunn", "2024-06-02", "Ada Lee was born in 1980."))}))
    assert births() == [("1980-05-03", 3, 0)]


def test_a_life_is_followed_through_its_pronouns(recount, write):
    text = (
        "Ada Lee joined Initech on 1 March 2020. She left Initech on 14 June 2023. She joined Hooli in 2024."
    )
    recount.ingest(write({"a.md": text}))
    assert history(recount, "works_for") == [
        ("Hooli", "2024-01-01", None, "now"),
        ("Initech", "2020-03-01", "2023-06-14", "past"),
    ]


def test_a_denial_at_the_same_time_counts_against(recount, write):
    turns = [(BEN, "2024-03-01", "Ada Lee works at Acme."), (ADA, "2024-03-01", "I do not work at Acme.")]
    recount.ingest(write({f"{n}.jsonl": chat(turn) for n, turn in enumerate(turns)}))
    (fact,) = recount.rows("facts")
    assert (fact["holds"], fact["support"], fact["against"]) == ("now", 1, 1)


def test_a_value_is_an_observation_and_no_edge(recount, write):
    turns = [(ADA, "2020-05-01", "I am 34 years old."), (ADA, "2022-05-01", "I am 36 years old.")]
    recount.ingest(write({"chat.jsonl": chat(*turns)}))
    facts = recount.json("facts", "--entity", ADA)["facts"]
    assert [(f["kind"], f["object"], f["value"], f["holds"]) for f in facts] == [
        ("observation", None, "36", "now"),
        ("observation", None, "34", "past"),
    ]
    assert recount.json("graph", ADA)["edges"] == []


@pytest.mark.parametrize("seed", range(3))
def test_random_stories_do_not_depend_on_their_order(tmp_path, write, seed):
    rng = random.Random(seed)
    forms = ["joined {} in {}", "left {} in {}", "works at {}", "worked at {}", "does not work at {}"]
    folders = []
    for number in range(12):
        told = rng.choice(forms).format(rng.choice(["Acme", "Globex", "Initech"]), rng.randrange(2010, 2020))
        turn = (rng.choice([BEN, "Cy Dunn"]), f"2021-0{rng.randrange(1, 4)}-10", f"{ADA} {told}.")
        files = {"a.jsonl": chat(turn)} if rng.random() < 0.7 else {"a.md": turn[2]}
        folders.append(write(files, f"in-{number}"))
    results = []
    for number in range(2):
        recount = Recount(tmp_path / f"store-{number}")
        for folder in rng.sample(folders, len(folders)):
            recount.ingest(folder)
        results.append([fact | {"believed_from": None} for fact in recount.rows("facts")])
    assert results[0] == results[1] != []
    assert all((fact["valid_from"] or "") <= (fact["valid_to"] or "9") for fact in results[0])
