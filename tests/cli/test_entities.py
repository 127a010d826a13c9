"""Which names are one entity, what the user can say about that, and profiles."""

import itertools
import json

import pytest


def chat(*turns):
    """Each turn is a speaker, a text and optionally more fields."""
    return "".join(
        json.dumps({"speaker": speaker, "text": text, "time": "2024-03-05T10:00:00Z", **dict(*more)}) + "\n"
        for speaker, text, *more in turns
    )


def mail(sender, text, number):
    return f"From: {sender}\nMessage-ID: <{number}@example.org>\nDate: 5 Mar 2024 10:00 +0000\n\n{text}\n"


def names(recount):
    return {entity["name"]: entity["aliases"] for entity in recount.rows("entities")}


def proposals(recount):
    return {(item["from"]["name"], item["into"]["name"]): item for item in recount.json("review")["merges"]}


def statements(recount, name):
    return sorted(fact["statement"] for fact in recount.json("facts", "--entity", name)["facts"])


@pytest.fixture
def notes(recount, write):
    """Ingests each text as a file, in a run of its own."""
    numbers = itertools.count()

    def ingest(*texts, options=()):
        for text in texts:
            suffix = "jsonl" if text.startswith("{") else "eml" if text.startswith("From:") else "md"
            recount.ingest(write({f"{next(numbers)}.{suffix}": text}), *options)

    return ingest


@pytest.fixture(params=[list, reversed], ids=["forwards", "backwards"])
def order(request):
    return lambda *items: list(request.param(items))


def test_spellings_are_one_entity_with_one_id_in_every_store(recount, notes, order, tmp_path):
    notes(*order("Zoë Voss works at Nordlicht GmbH.", "Zoe Voss founded Nordlicht."))
    assert names(recount) == {"Zoë Voss": ["Zoe Voss"], "Nordlicht": ["Nordlicht GmbH"]}
    first = recount.json("entities", "VOSS, ZOE")["entities"][0]["id"]
    recount.store = tmp_path / "other"
    recount.run("remember", "Zoe Voss lives in Porto.")
    assert recount.json("entities", "Zoe Voss")["entities"][0]["id"] == first


def test_a_short_form_joins_in_the_same_document(recount, notes, order):
    notes("\n\n".join(order("Mara Voss works at Acme Robotics.", "Ivo Brandt works at Acme.")))
    assert names(recount)["Acme Robotics"] == ["Acme"]
    notes("Lena Kato works at Acme.")
    assert len(statements(recount, "Acme Robotics")) == 3
    assert not proposals(recount)


@pytest.mark.parametrize("other", ["Voss", "Mara Vos", "M. Voss"])
def test_a_form_joins_with_the_same_partner_and_predicate(recount, notes, order, other):
    notes(*order("Mara Voss works at Globex.", f"{other} works at Globex."))
    [fact] = recount.rows("facts")
    assert fact["support"] == 2


def test_without_context_a_short_form_is_only_proposed(recount, notes, order):
    notes(*order("Mara Voss works at Acme Robotics.", "Ivo Brandt works at Acme."))
    assert list(proposals(recount)) == [("Acme", "Acme Robotics")]
    assert statements(recount, "Acme") == ["Ivo Brandt works for Acme."]


def test_a_first_name_belongs_to_the_person_in_its_own_document(recount, notes):
    notes(
        "Anna Roth works at Globex.\n\nAnna lives in Porto.",
        "Anna Lind works at Initech.\n\nAnna lives in Oslo.",
        "Anna lives in Lima.",
    )
    homes = {
        f["subject"]["name"]: f["object"]["name"]
        for f in recount.rows("facts", "--where", "predicate=lives_in")
    }
    assert homes == {"Anna Roth": "Porto", "Anna Lind": "Oslo", "Anna": "Lima"}


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("Mara Voss lives in Porto.\n\nMara Voss works at Porto Labs.", {"Porto", "Porto Labs"}),
        ("Henry Ford lives in Detroit.\n\nIvo Brandt works at Ford.", {"Ford", "Henry Ford"}),
        ("Mara Voss works at Globex.\n\nMaria Voss works at Globex.", {"Mara Voss", "Maria Voss"}),
        ("Mara Voss lives in Porto.\n\nJon Voss lives in Oslo.\n\nIvo Brandt reports to Voss.", {"Voss"}),
        ("Mara Voss lives in Porto.\n\nIvo Brandt works at Mara Voss Consulting.", {"Mara Voss"}),
        ("Mara Voss lives in Porto.\n\nIvo Brandt works at Mara Voss Ceramics.", {"Mara Voss"}),
        ("Globex owns Globex Labs.", {"Globex", "Globex Labs"}),
        ("Mara Voss uses React.\n\nMara Voss uses React Native.", {"React", "React Native"}),
        (chat(("Sam", "I live in Porto. Sam Reyes works at Globex.")), {"Sam", "Sam Reyes"}),
    ],
)
def test_sharing_a_document_is_not_enough_for_these(recount, notes, text, apart):
    notes(text)
    assert apart <= set(names(recount))


def test_a_person_is_not_the_place_of_that_name(recount, notes):
    notes("Jordan works at Globex.", "Mara Voss lives in Jordan.")
    ids = [entity["id"] for entity in recount.json("entities", "Jordan")["entities"]]
    error = recount.run("merge", "Jordan", "Globex", status=2).stderr
    assert len(ids) == 2
    assert all(one in error for one in ids)


def test_addresses_join_names_and_part_namesakes(recount, notes):
    notes(
        mail("Alex Kim <alex@example.org>", "I live in Porto.", 1),
        mail("Alex Moreau <ALEX@example.org>", "I work at Globex.", 2),
        mail("Alex Kim <kim@example.net>", "I live in Oslo.", 3),
        mail("Ivo Brandt <no-reply@example.com>", "I live in Lima.", 4),
        mail("Lena Kato <no-reply@example.com>", "I live in Kyoto.", 5),
    )
    assert statements(recount, "alex@example.org") == [
        "Alex Kim lives in Porto.",
        "Alex Kim works for Globex.",
    ]
    assert statements(recount, "kim@example.net") == ["Alex Kim lives in Oslo."]
    assert statements(recount, "Lena Kato") == ["Lena Kato lives in Kyoto."]
    assert list(proposals(recount)) == [("Alex Kim", "Alex Kim")]
    [mention] = recount.json("show", proposals(recount)["Alex Kim", "Alex Kim"]["from"]["id"])["mentions"]
    assert (mention["reason"], mention["nominees"][0]["tier"]) == ("a namesake has another account", "alias")


def test_the_owner_is_one_entity_under_the_real_name(recount, notes):
    notes("I live in Porto.", "Mara Voss works at Globex.")
    assert "the owner" in {name.lower() for name in names(recount)}
    notes(chat(("Mara Voss", "I studied at Leiden University.", {"role": "user"})))
    [owner] = [entity for entity in recount.rows("entities") if entity["owner"]]
    assert (owner["name"], owner["facts"]) == ("Mara Voss", 3)
    assert len(statements(recount, "me")) == 3


def test_a_correspondent_with_the_owners_first_name_is_someone_else(recount, notes, order):
    mine = chat(("Alex", "I live in Porto.", {"role": "user"}))
    notes(*order(mine, mail("Alex <alex@example.org>", "I live in Oslo.", 1)))
    assert statements(recount, "me") == ["Alex lives in Porto."]


def test_a_merge_can_be_undone_and_outlasts_a_rebuild(recount, notes):
    notes("Mara Voss works at Globex.", "Mimi Lang works at Globex.\n\nMimi Lang lives in Porto.")
    before = recount.rows("entities")
    assert "Merged Mimi Lang" in recount.run("merge", "mimi lang", "Mara Voss").stdout
    merged = recount.rows("entities")
    assert names(recount)["Mara Voss"] == ["Mimi Lang"]
    assert statements(recount, "Mimi Lang") == ["Mara Voss lives in Porto.", "Mara Voss works for Globex."]
    recount.sql("UPDATE entities SET root = id, parent = NULL, summary = ''; DELETE FROM name_keys")
    recount.run("rebuild")
    assert recount.rows("entities") == merged
    assert "Mimi Lang" in recount.run("unmerge", "Mara Voss", status=2).stderr
    recount.run("unmerge", "Mimi Lang")
    assert recount.rows("entities") == before
    recount.run("check")


def test_what_the_rules_joined_can_be_parted_for_good(recount, notes):
    text = "Mara Voss works at Acme Robotics.\n\nIvo Brandt works at Acme."
    notes(text)
    recount.run("unmerge", "Acme")
    notes(text + "\n\nLena Kato works at Acme.")
    assert len(statements(recount, "Acme")) == 2
    assert not proposals(recount)


def test_review_takes_answers(recount, notes):
    notes("Mara Voss works at Acme Robotics.", "Maria Voss works at Acme.")
    found = proposals(recount)
    assert found["Acme", "Acme Robotics"]["id"] in recount.run("review").stdout
    recount.run("review", "accept", found["Acme", "Acme Robotics"]["id"], "mrg_unknown", status=1)
    assert len(proposals(recount)) == 2
    recount.run("review", "accept", found["Acme", "Acme Robotics"]["id"])
    recount.run("review", "reject", found["Maria Voss", "Mara Voss"]["id"])
    assert names(recount) == {"Acme Robotics": ["Acme"], "Mara Voss": [], "Maria Voss": []}
    assert recount.json("review")["empty"] == "no_match"


@pytest.mark.parametrize(("answer", "believed"), [("accept", 1), ("reject", 0)])
def test_review_settles_a_fact_in_doubt(recount, notes, answer, believed):
    notes("Mara Voss works at Globex.")
    recount.sql(
        "UPDATE evidence SET hash = 0, predicate = 'founded'; DELETE FROM properties WHERE name LIKE 'fact%'"
    )
    recount.run("work")
    [fact] = recount.json("review")["facts"]
    recount.run("review", answer, fact["id"])
    assert recount.json("review")["facts"] == []
    assert len(recount.rows("facts", "--where", "predicate=founded")) == believed
    recount.run("review", answer, fact["id"], status=2)


def test_auto_merge_takes_only_what_is_unambiguous(recount, notes):
    notes("Mara Voss works at Acme Robotics.", "Jon Voss works at Acme.", "Voss lives in Porto.")
    recount.settings["entities.auto_merge_enabled"] = "true"
    recount.run("work")
    assert set(proposals(recount)) == {("Voss", "Mara Voss"), ("Voss", "Jon Voss")}
    assert names(recount)["Acme Robotics"] == ["Acme"]


@pytest.mark.parametrize("typed", ["acme robotics inc", "Acme Robtics", "akme", "robot"])
def test_finding_forgives_spelling(recount, notes, typed):
    notes("Mara Voss works at Acme Robotics.")
    assert [entity["name"] for entity in recount.json("entities", typed)["entities"]] == ["Acme Robotics"]


def test_a_profile_is_dated_and_goes_with_its_facts(recount, notes, write):
    notes(
        chat(
            ("Mara Voss", "I joined Globex on 2 March 2020. I left Globex on 14 June 2023. I live in Porto.")
        )
    )
    [mara] = recount.json("entities", "Mara Voss")["entities"]
    assert (
        mara["summary"] == "Mara Voss lives in Porto. Mara Voss works for Globex (2020-03-02 to 2023-06-14)."
    )
    write({"0.jsonl": chat(("Mara Voss", "Hello!"))})
    notes("Nothing is said here.")
    assert recount.json("entities", "Mara Voss")["empty"] == "unknown_entity"
    assert recount.rows("entities") == []
    assert recount.json("show", mara["id"])["summary"] is None


def test_a_profile_is_embedded_once_for_each_text(recount, notes, service):
    def embedded():
        texts = [text for request in service.requests for text in json.loads(request.body)["input"]]
        return [text for text in texts if text.startswith("Mara Voss lives in Porto. Mara Voss works for")]

    notes(
        "Mara Voss works at Globex.\n\nMara Voss lives in Porto.", "Ivo Lind uses Rust.\n\nIvo Lind uses Zig."
    )
    notes("Mara Voss is employed by Globex.")
    recount.run("rebuild")
    recount.run("work")
    assert len(embedded()) == 1
    assert recount.json("entities", "lives in Porto", "--by", "meaning")["entities"][0]["name"] == "Mara Voss"
    recount.run("check")
