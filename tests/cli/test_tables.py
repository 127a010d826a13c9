"""CSV and TSV, as people save them."""

import pytest

CLEAN = 'name,price,note\nCafé mug,"1,5","said ""hot"""\nBowl,12,\nVase,30,tall\n'
TABLE = '| name | price | note |\n| --- | --- | --- |\n| Café mug | 1,5 | said "hot" |\n| Bowl | 12 |  |\n'
TABLE += "| Vase | 30 | tall |\n"
SEMICOLONS = 'name;price;note\r\nCafé mug;1,5;"said ""hot"""\r\nBowl;12;\r\nVase;30;tall'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        SEMICOLONS,
        "sep=;\r\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("12,", "12").replace("tall", "tall,,"),
    ],
)
def test_every_way_of_saving_gives_the_same_table(convert, content):
    assert convert("a.csv", content)["markdown"] == TABLE


@pytest.mark.parametrize("title", ["Stock list\n\n", "Stock list,,\n"])
def test_a_title_above_the_header_is_a_paragraph(convert, title):
    assert convert("a.csv", title + CLEAN)["markdown"] == "Stock list\n\n" + TABLE


def test_cells_stay_text(convert):
    markdown = convert("a.tsv", 'a\tb\n"x|y\nz"\t<script>\n')["markdown"]
    assert markdown.endswith("| x\\|y<br>z | \\<script> |\n")


def test_a_quote_that_is_never_closed_is_reported_and_loses_nothing(convert):
    document = convert("a.csv", 'a,b\n1,2\n3,"four\n5,six\n')
    assert "line 3" in document["warnings"][0]
    assert "six" in document["markdown"]


def test_another_charset_is_reported_and_can_be_named(convert):
    content = "名前,住所\n髙橋,東京\n".encode("cp932")
    assert "convert.charset" in convert("a.csv", content)["warnings"][0]
    assert "| 髙橋 | 東京 |" in convert("a.csv", content, "--set", "convert.charset=shift_jis")["markdown"]


def test_a_row_deep_in_a_long_table_is_found_by_its_header(recount, write):
    rows = "".join(f"batch{n},{n % 97}\n" for n in range(30_000))
    recount.ingest(write({"a.csv": "lot,shrinkage\n" + rows}))
    [hit] = recount.search('"batch29000" "shrinkage"')
    assert "batch29000" in hit["text"]
    assert "shrinkage" not in hit["text"]


def test_a_markdown_table_of_many_parts_has_its_header_throughout(recount, write):
    rows = "".join(f"| pot{i} | {'on the shelf ' * 9}|\n" for i in range(5000))
    recount.ingest(write({"a.md": f"| name | place |\n|---|---|\n{rows}\nThe end.\n"}), "--through", "index")
    assert "| name | place |" in recount.search("pot4900")[0]["context"]


def test_an_enormous_header_is_not_repeated_for_every_row(convert):
    content = "a" * 300_000 + ",b\n" + "1,2\n" * 100
    assert len(convert("a.csv", content)["markdown"]) < 2 * len(content)
