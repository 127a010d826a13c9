"""Facts from a chat model: what the code takes of its assertions, its names and its verdicts."""

import pytest
from chat_server import chat_lines
from fact_server import observation, relation

WORKS = "Ada Lee works at Acme."


def year(number, kind="event_time"):
    return {
        "valid_from": f"{number}-01-01",
        "valid_to": f"{number}-12-31",
        "precision": "year",
        "time_kind": kind,
    }


@pytest.fixture
def tell(recount, write, script):
    """Ingests one claim, a month after the last, with what the model is to make of it."""
    told = []

    def ingest(text, *assertions, window=None, verdict=("new", ""), now=True):
        told.append(text)
        script.assertions[text] = assertions
        script.windows[text] = window or {}
        script.verdicts[text] = verdict
        lines = chat_lines(text, speaker="Ivo Brandt", day=f"2024-{len(told):02}-10")
        folder = write({f"{len(told)}.jsonl": lines})
        return recount.ingest(folder) if now else None

    return ingest


def facts(recount, *fields):
    return {fact["statement"]: tuple(fact[field] for field in fields) for fact in recount.rows("facts")}


def drops(recount, text):
    claim = next(claim for claim in recount.rows("claims") if claim["text"] == text)
    return [drop["reason"] for drop in recount.json("show", claim["id"])["interpretation"]["drops"]]


def test_a_claim_becomes_relations_and_observations(recount, script, tell):
    text = "Ada Lee, known as Addie, joined Acme in 2019, mentors Bo Chen and is 41."
    script.aliases[text] = [{"name": "Ada Lee", "alias": "Addie"}]
    summary = tell(
        text,
        relation("acme", "employs", "Ada Lee", aspect="begins", context=["Bo Chen", "Initech"]),
        relation("Ada Lee", "Mentors", "Bo Chen", dated=False),
        observation("Ada Lee", "age", "Ada Lee is 41 years old.", "41", dated=False),
        window=year(2019),
    )
    assert summary["model_calls"] == 3
    assert facts(recount, "predicate", "valid_from", "backend") == {
        "Ada Lee works for Acme.": ("works_for", "2019-01-01", "model"),
        "Ada Lee mentors Bo Chen.": ("other:mentors", None, "model"),
        "Ada Lee is 41 years old.": ("age", None, "model"),
    }
    assert recount.json("entities", "Addie")["entities"][0]["name"] == "Ada Lee"
    recount.run("check")


def test_a_statement_has_no_date(recount, tell):
    text = "Ada Lee ran a marathon in 2019."
    tell(text, observation("Ada Lee", "event", "ran a marathon in 2019", "marathon"), window=year(2019))
    assert facts(recount, "valid_from") == {"Ada Lee ran a marathon.": ("2019-01-01",)}


AT_ACME = relation("Ada Lee", "works_for", "Acme")


@pytest.mark.parametrize(
    ("text", "proposed", "reason"),
    [
        (WORKS, relation("Ada Lee", "works_for", "Initech"), "a name that"),
        (WORKS, relation("Ada Leeds", "works_for", "Acme"), "a name that"),
        ("Ada Lee uses the system.", relation("Ada Lee", "uses", "the system"), "a bare noun"),
        ("Ada Lee owns a blue tandem.", relation("Ada Lee", "owns", "blue tandem"), "a bare noun"),
        ("Ada Lee is 41.", observation("Ada Lee", "age", "is 42 years old", "42"), "a value"),
        ("Ada Lee bakes bread.", observation("Ada Lee", "occupation", "is a pilot", "pilot"), "a value"),
        ("Ada Lee is 41.", observation("Ada Lee", "age", "is 41 since 2020", "41"), "a value"),
        ("Ada Lee plans to join Acme.", AT_ACME, "a plan"),
        ("Ada Lee will join Acme.", AT_ACME, "a plan"),
        ("Bo says that Ada Lee works at Acme.", AT_ACME, "a plan"),
        ("Ada Lee works at Acme, reportedly.", AT_ACME, "a plan"),
        ("Ada Lee soll bei Acme arbeiten.", AT_ACME | {"aspect": "reported"}, "a plan"),
        ("Ada Lee doesn't work at Acme.", AT_ACME, "the claim denies"),
        ("Ada Lee arbeitet nicht bei Acme.", AT_ACME, "the claim denies"),
        (WORKS, AT_ACME | {"aspect": "denies"}, "a denial"),
        (WORKS, AT_ACME | {"aspect": "ends"}, "an ending"),
        (WORKS, AT_ACME | {"predicate": " "}, "no usable predicate"),
        ("Ada Lee entered the Lake Open.", relation("Ada Lee", "won", "Lake Open"), "winning"),
        (WORKS, None, "the model found no fact"),
    ],
)
def test_what_the_claim_does_not_say_is_dropped_with_a_reason(recount, tell, text, proposed, reason):
    tell(text, *([proposed] if proposed else []))
    assert facts(recount) == {}
    (dropped,) = drops(recount, text)
    assert dropped.startswith(reason)
    assert dropped in recount.run("show", recount.rows("claims")[0]["id"]).stdout


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lee works at Acme, not at Globex.",
        "Ada Lee does not work at Globex but at Acme.",
        "Ada Lee works at Acme and plans to stay.",
        "Ivo Brandt said Ada Lee works at Acme.",
        "Will and Ada Lee work at Acme.",
    ],
)
def test_a_negation_or_a_plan_elsewhere_in_the_claim_does_no_harm(recount, tell, text):
    tell(text, AT_ACME)
    assert list(facts(recount)) == ["Ada Lee works for Acme."]


@pytest.mark.parametrize(("distinction", "entities"), [("band", 2), ("Mercury", 1), ("a planet", 1), ("", 1)])
def test_a_new_namesake_needs_a_distinction_from_its_claim(
    recount, write, script, tell, distinction, entities
):
    tell("Mercury is part of Acme.", relation("Mercury", "part_of", "Acme"))
    script.names["Mercury"] = ("new", distinction)
    text = "The band Mercury is based in Bonn."
    tell(text, relation("Mercury", "located_in", "Bonn"))
    (question,) = script.inputs("resolve")
    assert "Mercury is part of Acme." in question["entities"][0]["known"]
    assert drops(recount, text) == ([] if entities == 2 else ["a new entity without a distinction"])
    folder = recount.store.parent / "in"
    assert recount.ingest(write({"copy.jsonl": (folder / "2.jsonl").read_text()}))["model_calls"] == 0
    assert len({fact["subject"]["id"] for fact in recount.rows("facts")}) == entities
    recount.run("check")


def test_the_model_joins_names_but_digits_veto(recount, script, tell):
    tell("Robert Lee created Kiln 2.", relation("Robert Lee", "created", "Kiln 2"))
    script.names = {"Bob Lee": ("Robert Lee", ""), "Kiln 3": ("Kiln 2", "")}
    tell("Bob Lee created Kiln 3.", relation("Bob Lee", "created", "Kiln 3"))
    assert sorted(facts(recount)) == ["Robert Lee created Kiln 2.", "Robert Lee created Kiln 3."]


def test_a_profile_nominates_a_name_that_looks_nothing_alike(recount, service, script, tell):
    tell("Initech is based in Bonn.", relation("Initech", "located_in", "Bonn"))
    tell("Initech owns Kilnworks.", relation("Initech", "owns", "Kilnworks"))
    script.names = {"Big Red": ("Initech", "")}
    tell("Big Red uses Zig.", relation("Big Red", "uses", "Zig"))
    assert len({fact["subject"]["id"] for fact in recount.rows("facts")}) == 1


def test_an_account_needs_no_call(recount, write, script):
    for text, name in (("Ivo Brandt uses Zig.", "Zig"), ("Ivo Brandt uses Rust.", "Rust")):
        script.assertions[text] = [relation("Ivo Brandt", "uses", name)]
        recount.ingest(
            write({f"{name}.jsonl": chat_lines(text, speaker="Ivo Brandt")}), "--owner", "Ivo Brandt"
        )
    assert (len(facts(recount)), script.inputs("resolve")) == (2, [])


@pytest.mark.parametrize("now", [True, False], ids=["a stored fact", "in one batch"])
def test_the_same_thing_in_other_words_is_one_fact(recount, tell, now):
    tell(WORKS, AT_ACME, now=now)
    tell(
        "Ada Lee earns her living at Acme.",
        relation("Ada Lee", "other:earns_living_at", "Acme"),
        verdict=("same", "Ada Lee works for Acme."),
    )
    assert facts(recount, "support") == {"Ada Lee works for Acme.": (2,)}
    why = recount.json("why", recount.rows("facts")[0]["id"])
    assert {one["reason"] for one in why["evidence"]} == {None, "the same as an earlier report"}


def test_a_relation_stays_in_the_vocabulary(recount, tell):
    tell("Ada Lee toils at Acme.", relation("Ada Lee", "toils_at", "Acme"))
    tell(WORKS, AT_ACME, verdict=("same", "Ada Lee toils at Acme."))
    assert facts(recount, "support") == {"Ada Lee toils at Acme.": (2,), "Ada Lee works for Acme.": (1,)}


def test_an_ending_takes_the_fact_that_the_claim_does_not_name(recount, tell):
    tell(WORKS, AT_ACME)
    tell(
        "Ada Lee quit her job.",
        observation("Ada Lee", "works_for", "quit her job", aspect="ends"),
        verdict=("ends", "Ada Lee works for Acme."),
    )
    assert facts(recount, "holds", "valid_to") == {"Ada Lee works for Acme.": ("past", None)}
    recount.run("withdraw", recount.store.parent / "in/2.jsonl")
    assert facts(recount, "holds") == {"Ada Lee works for Acme.": ("now",)}


def test_a_successor_ends_a_fact_with_one_value(recount, tell):
    tell(WORKS, AT_ACME)
    globex = relation("Ada Lee", "works_for", "Globex")
    window = year(2024) | {"valid_from": "2024-02-01", "valid_to": "2024-02-01", "precision": "day"}
    text = "Ada Lee went to Globex on 2024-02-01."
    tell(text, globex, window=window, verdict=("ends", "Ada Lee works for Acme."))
    assert facts(recount, "valid_from", "valid_to") == {
        "Ada Lee works for Acme.": (None, "2024-01-31"),
        "Ada Lee works for Globex.": ("2024-02-01", None),
    }


OPEN = ("Ada Lee won the Lake Open.", relation("Ada Lee", "won", "Lake Open"))
ZIG = ("Ada Lee uses Zig.", relation("Ada Lee", "uses", "Zig"))
RAN = ("Ada Lee ran 10 miles.", observation("Ada Lee", "event", "ran 10 miles", "10 miles"))


@pytest.mark.parametrize(
    ("first", "second", "verdict", "reason"),
    [
        (
            OPEN,
            ("Ada Lee entered the Lake Open.", relation("Ada Lee", "entered", "Lake Open")),
            "same",
            "winn",
        ),
        (ZIG, ("Ada Lee uses Rust.", relation("Ada Lee", "uses", "Rust")), "ends", "the claim states no"),
        (ZIG, ("Ada Lee uses Rust.", relation("Ada Lee", "uses", "Rust")), "same", "they are about"),
        (ZIG, ("Ada Lee uses Rust.", relation("Ada Lee", "uses", "Rust")), "contradicts", "both can"),
        (ZIG, ("Ada Lee owns Zig.", relation("Ada Lee", "owns", "Zig")), "same", "the vocabulary"),
        (ZIG, ("Ada Lee sold Zig.", relation("Ada Lee", "owns", "Zig", aspect="ends")), "ends", "an ending"),
        (ZIG, ("Ada Lee needs Zig.", relation("Ada Lee", "needs", "Zig")), "revises", "a date"),
        (ZIG, ("Ada Lee needs Zig.", relation("Ada Lee", "needs", "Zig")), "clears", "the claim takes"),
        (
            RAN,
            ("Ada Lee ran 12 miles.", observation("Ada Lee", "event", "ran 12 miles")),
            "same",
            "their num",
        ),
    ],
)
def test_a_verdict_that_the_code_does_not_allow_changes_nothing(
    recount, tell, first, second, verdict, reason
):
    tell(*first)
    (statement,) = before = facts(recount, "holds", "support", "against", "valid_from")
    # The model is asked only where some verdict could be taken, which this fact sees to.
    if second[1]["object"]:
        decoy = second[1] | {"predicate": f"other:often_{second[1]['predicate']}", "aspect": "holds"}
        tell(second[0].replace(".", " often."), decoy)
    tell(*second, verdict=(verdict, statement))
    assert facts(recount, "holds", "support", "against", "valid_from")[statement] == before[statement]
    assert drops(recount, second[0])[0].startswith(reason)


def test_observations_that_cannot_both_hold_are_returned_together(recount, tell):
    tell("Ada Lee is vegan.", observation("Ada Lee", "diet", "is vegan", "vegan"))
    steak = observation("Ada Lee", "habit", "eats steak", "steak")
    tell("Ada Lee eats steak.", steak, verdict=("contradicts", "Ada Lee is vegan."))
    tell("Ada Lee eats steak daily.", steak | {"predicate": "diet"})
    found = facts(recount, "support", "against", "contradicts")
    assert {statement: (*counts, len(rivals)) for statement, (*counts, rivals) in found.items()} == {
        "Ada Lee is vegan.": (1, 2, 1),
        "Ada Lee eats steak.": (2, 1, 1),
    }


def test_shared_context_brings_up_another_subjects_fact(recount, tell):
    tell(*OPEN)
    other = relation("Bo Chen", "won", "Lake Open")
    tell("Bo Chen alone won the Lake Open.", other, verdict=("contradicts", "Ada Lee won Lake Open."))
    assert facts(recount, "support", "against") == {
        "Ada Lee won Lake Open.": (1, 1),
        "Bo Chen won Lake Open.": (1, 0),
    }


def test_a_corrected_date_is_no_second_event(recount, tell):
    tell("Ada Lee won the Lake Open in 2019.", OPEN[1], window=year(2019))
    (before,) = recount.rows("facts")
    text = "Ada Lee actually won the Lake Open in 2018."
    tell(text, OPEN[1], window=year(2018), verdict=("revises", before["statement"]))
    assert facts(recount, "id", "valid_from", "support") == {
        before["statement"]: (before["id"], "2018-01-01", 2)
    }


PERIOD = year(2019, "effective_period") | {"valid_to": "2021-12-31"}
HISTORIES = {
    "one period": [("Ada Lee worked at Acme from 2019 to 2021.", "past", PERIOD)],
    "two events": [
        ("Ada Lee joined Acme in 2019.", "begins", year(2019)),
        ("Ada Lee left Acme in 2021.", "ends", year(2021)),
    ],
}


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize(
    ("text", "aspect", "window", "bounds"),
    [
        ("Ada Lee really joined Acme in 2020.", "begins", year(2020), ("2020-01-01", "2021-12-31")),
        ("Ada Lee really joined Acme in 2017.", "begins", year(2017), ("2017-01-01", "2021-12-31")),
        ("Ada Lee really left Acme in 2020.", "ends", year(2020), ("2019-01-01", "2020-12-31")),
        ("Ada Lee really left Acme in 2023.", "ends", year(2023), ("2019-01-01", "2023-12-31")),
        ("Ada Lee does not recall when she was at Acme.", "past", None, (None, None)),
    ],
)
def test_a_correction_moves_one_bound_and_reopens_nothing(
    recount, tell, history, text, aspect, window, bounds
):
    for told, its_aspect, its_window in HISTORIES[history]:
        tell(told, AT_ACME | {"aspect": its_aspect}, window=its_window)
    verdict = ("revises" if window else "clears", "Ada Lee works for Acme.")
    tell(text, AT_ACME | {"aspect": aspect}, window=window, verdict=verdict)
    assert [(fact["valid_from"], fact["valid_to"], fact["holds"]) for fact in recount.rows("facts")] == [
        (*bounds, "past")
    ]
