"""`facets`, ranges in `--where`, and `search --auto-filter`."""

import json
import lzma
from pathlib import Path

import pytest
from embedding_servers import tiny_model

REPORTS = {
    "a22": ("Acme Corp.", 2022, "form: 10-K\nmargin: -1.5\nowner: North Star Holdings\naudited: true"),
    "a24": ("ACME CORP.", 2024, "form: 10-Q\nmargin: 12.5\ntags: [risk, IT]"),
    "b23": ("Bolt Holdings Inc.", 2023, "form: 10-K\nmargin: 9\ntags: [risk]\nrevision: 3"),
    "c24": ("Acme Robotics", 2024, "form: 10-K\nspan: 1..2\nrefs: [OPS-2024, 10-K/A]"),
}


@pytest.fixture
def reports(recount, write):
    files = {
        f"{name}.md": f"---\ncompany: {company}\nyear: {year}\n{more}\n---\nRevenue of {name}."
        for name, (company, year, more) in REPORTS.items()
    }
    folder = write(files)
    recount.ingest(folder)
    return folder


def counts(recount, field, *options):
    (facet,) = recount.json("facets", field, *options)["facets"]
    return [(one["value"], one["documents"]) for one in facet["values"]]


def test_facets_count_current_documents_by_value(recount, reports):
    facets = {facet["field"]: facet for facet in recount.json("facets")["facets"]}
    assert [facets[field]["type"] for field in ("company", "year", "tags")] == ["string", "integer", "list"]
    assert [facets["year"][key] for key in ("documents", "distinct", "min", "max")] == [4, 3, 2022, 2024]
    assert counts(recount, "Year") == [(2024, 2), (2022, 1), (2023, 1)]
    assert counts(recount, "company", "-k", 1) == [("ACME CORP.", 2)]
    assert counts(recount, "file_type") == [("md", 4)]
    assert counts(recount, "tags", "--where", "year<2024") == [("risk", 1)]
    assert "2  2024\n         and 2 more values" in recount.run("facets", "year", "-k", 1).stdout
    recount.run("withdraw", reports / "a24.md")
    assert counts(recount, "tags") == [("risk", 1)]
    assert '"company"' in recount.run("facets", "compny", status=2).stderr


def test_facets_say_why_there_are_none(recount, write):
    assert recount.json("facets")["empty"] == "not_processed"
    recount.ingest(write({"a.md": "A quince."}))
    assert recount.json("facets")["empty"] == "no_match"
    assert "metadata.fields" in recount.run("facets").stdout


def test_http_and_mcp_give_the_same_facets_but_mcp_no_secret(recount, reports, serve):
    def over_mcp(**arguments):
        call = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "facets", "arguments": arguments},
        }
        return json.loads(recount.run("mcp", input=json.dumps(call) + "\n").stdout)["result"][
            "structuredContent"
        ]

    expected = recount.json("facets", "company", "--where", "year>=2023")
    arguments = {"field": "company", "where": ["year>=2023"]}
    assert serve().call("facets", **arguments) == over_mcp(**arguments) == expected
    recount.ingest(reports, "--meta", "password=hunter2x9")
    assert over_mcp(field="password")["facets"][0]["values"] == [{"value": "[secret]", "documents": 4}]


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        (["year=2022..2023"], "a22 b23"),
        (["year=2023.."], "a24 b23 c24"),
        (["year=..2022", "year=2024"], "a22 a24 c24"),
        (["year>2022", "Year <= 2023"], "b23"),
        (["year>=2024", "form=10-k"], "c24"),
        (["margin>9"], "a24"),
        (["margin=-2..9"], "a22 b23"),
        (["span=1..2"], "c24"),
    ],
)
def test_where_takes_ranges(recount, reports, conditions, names):
    options = [word for condition in conditions for word in ("--where", condition)]
    expected = [f"{name}.md" for name in names.split()]
    assert sorted(recount.found("revenue", *options)) == expected
    assert sorted(Path(row["source"]).name for row in recount.listed("documents", *options)) == expected


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("company>3", "no numbers"),
        ("year>=soon", "with a number"),
        ("yaer<3", '"year"'),
        ("year", "in quotes"),
        ("year=2022-2024", "2020..2024"),
    ],
)
def test_a_wrong_range_names_its_cause(recount, reports, condition, cause):
    recount.settings["metadata.fields"] = "[{name: year, type: integer}]"
    recount.run("work")
    assert cause in recount.run("search", "revenue", "--where", condition, status=2).stderr


@pytest.mark.in_folder
def test_numbers_in_a_store_of_format_1_can_be_compared(recount):
    (recount.store / "objects").mkdir(parents=True)
    saved = Path(__file__).parent / "fixtures/format-1.sqlite.xz"
    (recount.store / "catalog.sqlite").write_bytes(lzma.decompress(saved.read_bytes()))
    for document, value in enumerate(["1200", "-3.5", "1.2.3", "9a"], start=1):
        recount.sql(f"INSERT INTO fields VALUES ({document}, 'heat', 0, 'heat', '{value}', '{value}', 0, 1)")
    assert {row["metadata"]["heat"] for row in recount.listed("documents", "--where", "heat>-9")} == {
        1200,
        "-3.5",
    }


def test_a_query_names_its_filters(recount, reports):
    expected = {
        "What was Acme's revenue in 2024?": {"company": ["ACME CORP."], "year": ["2024"]},
        "acme robotics 10k": {"company": ["Acme Robotics"], "form": ["10-K"]},
        "Acme Corporation against Bolt, FY2023": {
            "company": ["ACME CORP.", "Bolt Holdings Inc."],
            "year": ["2023"],
        },
        "revenue 2022–2023": {"year": ["2022..2023"]},
        "revenue since 2023": {"year": ["2023.."]},
        "after 2022 and before 2024": {"year": ["2023..2023"]},
        "before 2023 or since 2024": {"year": ["..2022", "2024.."]},
        "from 2022 until 2023": {"year": ["2022..2023"]},
        "Acme/Bolt,10-K—margins": {"company": ["ACME CORP.", "Bolt Holdings Inc."], "form": ["10-K"]},
        "Bolt-2023": {"company": ["Bolt Holdings Inc."], "year": ["2023"]},
        "north star under OPS-2024 and 10-K/A": {
            "owner": ["North Star Holdings"],
            "refs": ["OPS-2024", "10-K/A"],
        },
        "is it true": {},
        "audited true": {"audited": ["true"]},
        "IT revenue, revision 3": {"tags": ["IT"], "revision": ["3"]},
        "is it 3 or 9 for a bolt in 2031": {},
        "Globex and acmes": {},
    }
    lines = recount.run(
        "search", "--auto-filter", "--queries", "-", input="\n".join(expected)
    ).stdout.splitlines()
    named = {
        answer["query"]: {one["field"]: one["values"] for one in answer["auto_filters"]}
        for answer in map(json.loads, lines)
    }
    assert named == expected


def test_named_filters_are_applied_and_shown_and_yield_to_where(recount, reports):
    query = "revenue of Acme in 2024"
    assert recount.found(query, "--auto-filter") == ["a24.md"]
    assert (
        "Filters: company = ACME CORP.; year = 2024" in recount.run("search", query, "--auto-filter").stdout
    )
    assert recount.found(query, "--auto-filter", "--where", "year<2024") == ["a22.md"]
    assert "auto_filters" not in recount.json("search", query)


def test_a_filter_that_matches_10_of_100_000_passages_returns_all_10(recount, write):
    """By either method, every other passage ranks above those ten."""
    # PostgreSQL takes over a minute to index them all, and its graph search is outrun by a tenth of them too.
    bulk, passages = (9, 10_009) if recount.databases else (90, 100_000)
    files = {
        f"bulk-{file}.md": "".join(f"# {n}\n\nrevenue revenue revenue n{file}x{n}\n\n" for n in range(1111))
        for file in range(bulk)
    }
    files |= {f"rare-{2020 + n}.md": f"revenue w{n} " + "tuna boiler " * 20 for n in range(10)}
    recount.settings = {
        "embedding.model": write(tiny_model(["revenue", "tuna", "boiler"]), "model"),
        "metadata.fields": r"[{name: year, type: integer, path_pattern: '-(\d+)\.md$'}]",
    }
    assert recount.ingest(write(files), "--through", "embed", timeout=600)["embedded"] == passages
    rare = sorted(name for name in files if name.startswith("rare"))
    for method in ("keyword", "meaning", "hybrid"):
        assert not set(recount.found("revenue", "--by", method, "-k", 100)) & set(rare)
        assert sorted(recount.found("revenue", "--by", method, "--where", "year>=2020")) == rare
