"""`--meta` and `--meta-file`."""

import pytest

NOTES = {"a.md": "---\nclient: Old\ntags: [x]\n---\nA quince.", "sub/b.md": "A medlar."}
TABLE = "path,client,year\na.md,Acme,2023\nsub/b.md,Böll,\n"


def metadata(recount):
    return [row["metadata"] for row in recount.listed("documents")]


def test_it_reaches_unchanged_files_wins_and_outlasts_edits(recount, write):
    folder = write(NOTES)
    recount.ingest(folder)
    assert recount.ingest(folder, "--meta", "client=Acme = Co")["materials"]["unchanged"] == 2
    recount.ingest(write({"a.md": NOTES["a.md"] + " And a fig."}))
    assert metadata(recount) == [{"client": "Acme = Co", "tags": ["x"]}, {"client": "Acme = Co"}]
    assert recount.found("fig", "--where", "Client=acme = co") == ["a.md"]


def test_a_repeated_key_is_a_list_and_an_empty_value_removes_the_key(recount, write):
    folder = write({"a.md": "A quince."})
    recount.ingest(folder, "--meta", "tag=a", "--meta", "tag=b,c")
    assert metadata(recount) == [{"tag": ["a", "b,c"]}]
    recount.ingest(folder, "--meta", "tag=")
    assert metadata(recount) == [{}]


@pytest.mark.parametrize("pair", ["client", "=Acme", "source=x"])
def test_a_wrong_pair_is_refused_before_anything_is_written(recount, write, pair):
    recount.run("ingest", write(NOTES), "--meta", pair, status=2)
    assert not recount.exists()


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "\ufeff" + TABLE.replace(",", ";").replace("\n", "\r\n"),
        TABLE.replace(",", "\t").encode("utf-16"),
        "File,,\n,,\n" + TABLE.replace("path", " File Name ").replace("\na.md", "\n\n./A.md") + ",,\n",
        TABLE.replace("sub/", "sub\\"),
    ],
    ids=["plain", "excel", "unicode-text", "title-and-gaps", "backslashes"],
)
def test_a_table_is_read_as_people_save_it(recount, write, table):
    file = write({"m.csv": table}, "tables") / "m.csv"
    assert recount.ingest(write(NOTES), "--meta-file", file, "--meta", "client=Any")["notes"] == []
    assert metadata(recount) == [{"client": "Acme", "tags": ["x"], "year": 2023}, {"client": "Böll"}]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,client\na.md,Acme\n", 'column named "path"'),
        (TABLE + "c.md,Acme, Inc.,2020\n", "Line 4"),
        (TABLE + 'c.md,"Acme\n', "never closed"),
        (TABLE.encode("latin-1"), "convert.charset"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(recount, write, table, cause):
    file = write({"m.csv": table}, "tables") / "m.csv"
    assert cause in recount.run("ingest", write(NOTES), "--meta-file", file, status=2).stderr


def test_a_row_that_matches_no_file_is_named(recount, write):
    file = write({"m.csv": TABLE + "ub/b.md,Acme,\n"}, "tables") / "m.csv"
    assert '"ub/b.md"' in recount.run("ingest", write(NOTES), "--meta-file", file).stderr
