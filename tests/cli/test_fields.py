"""Declared fields, and those of them that patterns fill."""

import json

import pytest
from conftest import PROJECT

YEAR = {"name": "year", "type": "integer", "path_pattern": r"(20\d\d)\.md$"}
CLIENT = {"name": "client", "text_pattern": "^Client: (.+)"}


def declare(recount, *fields):
    recount.settings["metadata.fields"] = json.dumps(fields)


def metadata(recount):
    return {row["source"].rsplit("/")[-1]: row["metadata"] for row in recount.listed("documents")}


def test_patterns_fill_fields_by_their_types_without_a_model(recount, write):
    declare(
        recount,
        YEAR,
        CLIENT,
        {"name": "tickets", "type": "list", "text_pattern": r"T-\d+"},
        {"name": "units", "type": "integer", "text_pattern": r"([\d,]+) units"},
        {"name": "code", "text_pattern": r"code (\d+)"},
        {"name": "state", "values": ["Final", "Draft"], "text_pattern": r"State: (\w+)"},
    )
    text = "Client: Böll AG\n\nT-2, T-1 and T-2 for 1,200 units, code 42.\n\nState: odd\n\nState: FINAL"
    summary = recount.json("stage", write({"a-2024.md": text, "b.md": "Nothing."}))
    assert (summary["metadata"]["filled"], summary["pending"]["metadata"]) == (2, 0)
    assert metadata(recount) == {
        "a-2024.md": {
            "year": 2024,
            "client": "Böll AG",
            "tickets": ["T-2", "T-1"],
            "units": 1200,
            "code": "42",
            "state": "Final",
        },
        "b.md": {},
    }


def test_a_text_pattern_reads_a_long_document_to_its_end(recount, write):
    declare(recount, CLIENT)
    recount.json("stage", write({"a.txt": "Filler and more filler.\n\n" * 30_000 + "Client: Acme"}))
    assert metadata(recount) == {"a.txt": {"client": "Acme"}}


def test_front_matter_and_given_values_win_and_the_pattern_returns_without_them(recount, write):
    declare(recount, CLIENT)
    folder = write({"a.md": "---\nClient: Front\n---\nClient: Text", "b.md": "Client: Text"})

    def clients(*options):
        recount.ingest(folder, *options)
        return [fields["client"] for _, fields in sorted(metadata(recount).items())]

    assert clients() == ["Front", "Text"]
    assert clients("--meta-file", write({"m.csv": "path,client\nb.md,Table"}, "t") / "m.csv") == [
        "Front",
        "Table",
    ]
    write({"a.md": "Client: Edited", "b.md": "Client: Edited"})
    assert clients() == ["Edited", "Table"]
    assert clients("--meta", "client=Given") == ["Given", "Given"]
    assert recount.ingest(folder, "--meta", "client=Given")["metadata"]["filled"] == 0
    assert clients("--meta", "client=") == ["Edited", "Edited"]


@pytest.mark.parametrize("years", ["2023;2024", '"2023, 2024"', "2023.0; +2024"])
def test_given_values_are_read_by_the_declaration(recount, write, years):
    recount.settings["metadata.preset"] = "financial"
    table = f"path,Fiscal_Year,doc_type,fiscal_quarter\na.md,{years},10K,H1"
    recount.json("stage", write({"a.md": "A."}), "--meta-file", write({"m.csv": table}, "t") / "m.csv")
    assert metadata(recount)["a.md"] == {
        "fiscal_year": [2023, 2024],
        "doc_type": "10-k",
        "fiscal_quarter": "H1",
    }


def test_a_spreadsheets_headings_and_spaces_make_no_second_field_or_value(recount, write):
    declare(recount, CLIENT | {"name": "client_name"})
    folder = write({"a.md": "A.", "b.md": "B.", "c.md": "Client: Acme\u00a0Corp."})
    table = write({"m.csv": "path,Client Name\na.md,Acme\u00a0Corp.\nb.md,Acme  Corp."}, "t") / "m.csv"
    recount.json("stage", folder, "--meta-file", table)
    assert list(metadata(recount).values()) == [{"client_name": "Acme Corp."}] * 3


def test_front_matter_and_values_given_earlier_are_read_by_the_declaration_too(recount, write):
    years = ["2024", "'2,024'", "2024.0", "FY2024", "2023; 2024", "soon"]
    folder = write(
        {f"{at}.md": f"---\nfiscal_year: {year}\n---\nRevenue {at}." for at, year in enumerate(years)}
    )
    recount.ingest(folder, "--meta", "doc_type=10K")
    recount.settings["metadata.preset"] = "financial"
    recount.run("work")
    found = recount.found("revenue", "--where", "fiscal_year=2024", "--where", "doc_type=10-k")
    assert sorted(found) == [f"{at}.md" for at in range(5)]
    recount.ingest(write({"0.md": "---\nfiscal_year: fy 2021\ndoc_type: 8K\n---\nEdited."}))
    assert metadata(recount)["0.md"] == {"fiscal_year": [2021], "doc_type": "10-k"}
    assert metadata(recount)["5.md"]["fiscal_year"] == ["soon"]


def test_a_given_value_that_is_no_integer_is_refused_before_anything_is_written(recount, write):
    declare(recount, YEAR)
    assert '"soon"' in recount.run("ingest", write({"a.md": "A."}), "--meta", "year=soon", status=2).stderr
    assert not recount.exists()


def test_declarations_reach_stored_documents_and_only_a_statement_removes_them(recount, write):
    recount.ingest(write({"a-2024.md": "Client: Acme"}))
    declare(recount, YEAR, CLIENT)
    assert recount.json("status")["pending"]["metadata"] == 1
    recount.run("work")
    del recount.settings["metadata.fields"]
    recount.run("work")
    assert metadata(recount) == {"a-2024.md": {"year": 2024, "client": "Acme"}}
    declare(recount, CLIENT)
    assert "year" in recount.run("work").stderr
    assert metadata(recount) == {"a-2024.md": {"client": "Acme"}}
    declare(recount)
    recount.run("work")
    assert metadata(recount) == {"a-2024.md": {}}
    recount.run("check")


def test_a_note_has_its_fields_at_once(recount):
    declare(recount, CLIENT)
    recount.run("remember", "Client: Acme", "--key", "call")
    assert metadata(recount) == {"note:call": {"client": "Acme"}}


@pytest.mark.parametrize(
    "fields",
    [
        "    - name: Year\n      Type: Integer\n      text_pattern: |\n        ended \\w+ \\d+, (\\d{4})\n",
        "    Year: {type: integer, text_pattern: 'ended \\w+ \\d+, (\\d{4})'}\n",
    ],
    ids=["list", "map"],
)
def test_fields_are_declared_in_the_stores_file(recount, write, fields):
    write({"recount.yaml": "metadata:\n  fields:\n" + fields}, "store")
    recount.ingest(PROJECT / "docs/filings")
    assert sorted(recount.found("revenue", "--where", "year=2024")) == ["0002.md", "0004.md"]


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ({"type": "list"}, "needs a name"),
        ({"name": "source"}, "every document has"),
        ({"name": "a<b"}, "--where"),
        ({"name": "a", "type": "float"}, "string, integer, list"),
        ({"name": "a", "patern": "x"}, "path_pattern"),
        ({"name": "a", "text_pattern": "(x"}, "cannot be read"),
        ({"name": "a", "type": "integer", "values": ["x"]}, "cannot allow"),
        ({"name": "Client"}, "twice"),
    ],
)
def test_a_wrong_declaration_names_its_cause(recount, field, cause):
    declare(recount, CLIENT, field)
    assert cause in recount.run("status", status=2).stderr
