"""Claims from the built-in rules: their citations, currency and search."""

import json
import os

from chat_server import chat_lines


def texts(recount, *args):
    return [claim["text"] for claim in recount.rows("claims", *args)]


def test_a_claim_cites_its_words_and_every_drop_has_a_reason(recount, write):
    lines = chat_lines("Hi! I printed the screenplay last Friday. Did you move?")
    lines += json.dumps({"role": "assistant", "text": "Mara Voss works at Initech."})
    assert recount.ingest(write({"chat.jsonl": lines}))["claims"]["new"] == 1
    (claim,) = recount.rows("claims")
    assert claim["text"] == "Mara Voss printed the screenplay on 2022-01-21."
    assert (claim["valid_from"], claim["valid_to"], claim["precision"]) == ("2022-01-21", "2022-01-21", "day")
    assert (claim["speaker"], claim["asserted_at"], claim["extractor"]) == (
        "Mara Voss",
        "2022-01-23T12:00:00Z",
        "rules",
    )
    span = claim["spans"][0]
    assert (
        recount.rows("documents")[0]["markdown"].encode()[span["start"] : span["end"]].decode()
        == span["text"]
    )

    drops = {
        drop["quote"]: drop["reason"]
        for drop in recount.json("show", claim["passage"])["extraction"]["drops"]
    }
    assert drops["Mara Voss works at Initech."] == "the role assistant"
    assert {"Hi!", "Did you move?"} <= drops.keys()
    assert "the role assistant" in recount.run("show", claim["document"]).stdout
    assert "last Friday" in recount.run("show", claim["id"]).stdout


def test_other_roles_yield_claims_on_request(recount, write):
    recount.ingest(
        write({"a.jsonl": json.dumps({"role": "assistant", "text": "Mara Voss works at Initech."})})
    )
    recount.run("work", "--set", "claims.roles=owner,assistant")
    assert texts(recount) == ["Mara Voss works at Initech."]


def test_code_yields_none_even_where_a_chunk_starts_inside_it(recount, write):
    recount.ingest(write({"a.md": "```\n" + "Ada Lee moved to Porto in 2019.\n\n" * 200 + "```\n"}))
    assert len(recount.rows("passages")) > 2
    assert texts(recount) == []


def test_the_owner_gets_a_name_when_one_is_given(recount, write):
    folder = write({"a.md": "I joined Acme Robotics in 2020."})
    recount.ingest(folder)
    assert texts(recount) == ["The owner joined Acme Robotics in 2020."]
    recount.ingest(folder, "--owner", "mara@example.org", "--owner", "Mara Voss", "--owner", "Captain")
    assert texts(recount) == ["Mara Voss joined Acme Robotics in 2020."]


def test_a_relative_date_in_a_file_counts_from_its_modification_time(recount, write):
    folder = write({"a.md": "Ada Lee moved to Porto yesterday."})
    os.utime(folder / "a.md", (1642939200, 1642939200))
    recount.ingest(folder)
    assert texts(recount) == ["Ada Lee moved to Porto on 2022-01-22."]


def test_currency_follows_edits_and_deletions_and_keeps_their_history(recount, write):
    first, second = "Ada Lee lives in Porto.", "Ada Lee lives in Lisbon."
    folder = write({"a.md": first})
    recount.ingest(folder)
    (claim,) = recount.rows("claims")
    recount.ingest(write({"a.md": second}))
    assert texts(recount) == [second]
    assert recount.search("Porto", "--in", "claims") == []
    assert recount.ingest(write({"a.md": first}))["claims"]["new"] == 0
    (folder / "a.md").unlink()
    recount.ingest(folder)

    shown = recount.json("show", claim["id"])
    assert [change["reason"] for change in shown["currency"]] == [
        "extracted",
        "replaced",
        "restored",
        "deleted",
    ]
    assert (shown["current"], shown["spans"][0]["text"]) == (False, first)
    assert texts(recount) == []
    recount.run("check")


def test_claims_are_searched_apart_from_passages_with_their_own_speaker_and_date(recount, write):
    lines = chat_lines("I live in Porto.") + chat_lines(
        "I visited Porto in 2019.", speaker="Ivo", day="2022-02-01"
    )
    folder = write({"a.jsonl": lines, "copy.jsonl": lines})
    recount.ingest(folder, "--through", "embed")
    waiting = recount.json("search", "Porto", "--in", "claims")
    assert (waiting["empty"], waiting["pending"]["claims"]) == ("not_processed", 2)

    recount.run("work")
    assert [result["kind"] for result in recount.search("Porto", "--in", "claims")] == ["claim", "claim"]
    assert {result["kind"] for result in recount.search("Porto")} == {"passage"}
    for options in (("--where", "speaker=ivo"), ("--after", "2022-02-01")):
        assert [result["text"] for result in recount.search("Porto", "--in", "claims", *options)] == [
            "Ivo visited Porto in 2019."
        ]
    assert len(recount.search("Porto", "--in", "claims", "--max-chars", "30")) == 1


def test_claims_are_found_by_meaning(recount, write):
    recount.settings = {}
    answer = recount.ingest(
        write({"a.jsonl": chat_lines("I adopted a beagle in 2021.", "I work at Acme Robotics.")})
    )
    assert answer["claims"] == {"new": 2, "embedded": 2}
    assert "beagle" in recount.search("who has a dog", "--in", "claims", "--by", "meaning")[0]["text"]
    recount.run("check")


def test_a_note_has_its_claims_at_once(recount):
    recount.run("remember", "Ada Lee lives in Porto.")
    assert texts(recount) == ["Ada Lee lives in Porto."]


def test_a_row_makes_dated_claims_that_cite_it_and_its_header(recount, write):
    rows = "Name;Employer;City;Start date;End date\nAna Ruiz;Acme;Porto;1 March 2020;June 2023\n"
    recount.ingest(write({"staff.csv": rows + "Ivo Brandt;Globex;;2019;present\n"}))
    claims = {claim["text"]: claim for claim in recount.rows("claims")}
    assert {text: (claim["valid_from"], claim["valid_to"]) for text, claim in claims.items()} == {
        "Ana Ruiz worked at Acme.": ("2020-03-01", "2023-06-30"),
        "Ana Ruiz lives in Porto.": (None, None),
        "Ivo Brandt works at Globex.": ("2019-01-01", None),
    }
    row, header = (span["text"] for span in claims["Ivo Brandt works at Globex."]["spans"])
    assert "Ivo Brandt | Globex" in row and "Name | Employer" in header


def test_every_row_of_a_long_table_makes_its_claim(recount, write):
    rows = "".join(f"Ana Ruiz,Studio {number}\n" for number in range(200))
    recount.ingest(write({"staff.csv": "Employee,Company\n" + rows}))
    assert len(recount.rows("passages")) > 2
    assert set(texts(recount)) == {f"Ana Ruiz works at Studio {number}." for number in range(200)}


def test_json_records_make_claims(recount, write):
    one = {"name": "Ana Ruiz", "spouse": "Ivo Brandt", "height": 170}
    many = [{"name": name, "address": {"city": "Oslo"}} for name in ("Lena Kato", "Tom Aslan")]
    recount.ingest(write({"one.json": json.dumps(one), "many.json": json.dumps(many)}))
    assert sorted(texts(recount)) == [
        "Ana Ruiz is married to Ivo Brandt.",
        "Lena Kato lives in Oslo.",
        "Tom Aslan lives in Oslo.",
    ]


def test_a_page_around_an_offset_can_have_its_claims(recount, write):
    towns = ["Porto", "Leeds", "Oslo"]
    recount.ingest(write({"a.md": "".join(f"# {town}\n\nMara Voss visited {town}.\n\n" for town in towns)}))
    [document] = recount.rows("documents")
    offset = document["markdown"].index("visited Leeds")
    page = recount.json("show", document["id"], "--max-chars", 40, "--around", offset, "--with-claims")
    assert page["paging"]["start"] <= offset < page["paging"]["end"]
    assert [extraction["passage"] for extraction in page["extractions"]] == [
        p["id"] for p in page["passages"]
    ]
    claims = [claim["text"] for extraction in page["extractions"] for claim in extraction["claims"]]
    assert "Mara Voss visited Leeds." in claims
    assert "Mara Voss visited Porto." not in claims
