"""A store of each format opens whole. No fixture is made again: they stand for the stores that users have."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from embedding_servers import tiny_model
from faults import beside, obey_permissions

pytestmark = pytest.mark.in_folder


def unpack(recount, number):
    (recount.store / "objects").mkdir(parents=True)
    (recount.store / "manifests").mkdir()
    saved = Path(__file__).parent / f"fixtures/format-{number}.sqlite.xz"
    (recount.store / "catalog.sqlite").write_bytes(lzma.decompress(saved.read_bytes()))


def columns_and_indexes(recount):
    with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as catalog:
        query = "SELECT s.name, c.name, c.type FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c"
        return set(catalog.execute(query))


@pytest.mark.parametrize("number", [1, 2])
def test_it_gets_the_schema_of_a_new_store(recount, number):
    """This fails when a step is changed that stores have already taken."""
    unpack(recount, number)
    new = beside(recount, "new")
    for store in (recount, new):
        store.run("remember", "A later note.")
    assert columns_and_indexes(recount) == columns_and_indexes(new)


def test_one_that_cannot_be_upgraded_says_so(recount):
    unpack(recount, 1)
    (recount.store / "catalog.sqlite").chmod(0o400)
    complaint = recount.run("search", "kiln", status=1, preexec_fn=obey_permissions).stderr
    assert ("must be upgraded" in complaint, "permissions" in complaint) == (True, True)


def test_format_1(recount):
    unpack(recount, 1)
    for _ in range(2):
        recount.run("check")
        assert [result["source"] for result in recount.search("kiln")] == ["note:kiln"]
        jobs = recount.json("facts", "--entity", "Ada Lee")["facts"]
        assert [(job["object"]["name"], job["valid_to"]) for job in jobs] == [
            ("Globex", None),
            ("Acme", "2023-07-02"),
        ]
        assert [(one["name"], one["level"]) for one in recount.json("skills")["skills"]] == [("Python", 4)]
        recount.run("remember", "A later note.")
        recount.run("work")


def test_format_2(recount, write):
    unpack(recount, 2)
    model = write(tiny_model(["kiln", "glaze"]), "model")
    recount.settings = {"embedding.model": model, "metadata.preset": "financial"}
    for _ in range(2):
        recount.run("check")
        assert recount.search("kiln", "--by", "meaning")[0]["text"] == "The kiln is hot."
        assert len(recount.json("show", "/tmp/sample/notes/kiln.md")["versions"]) == 2
        assert recount.found("revenue", "--where", "company_name=initech") == ["report.md"]
        assert [row["status"] for row in recount.listed("annotations")] == ["processed"]
        jobs = recount.json("facts", "--entity", "Ada Lee")["facts"]
        assert [job["object"]["name"] for job in jobs] == ["Globex", "Acme"]
        assert "Python" in [one["name"] for one in recount.json("skills")["skills"]]
        assert "forgotten" in recount.run("remember", "A secret.", status=1).stderr
        recount.run("work")
        assert recount.found("teapot", "--by", "keyword")[0] == "queued.md"


def test_an_old_store_goes_on_cutting_conversations_as_it_did(recount, write):
    """Else one new message would redo its whole chat. Format 2's release made these counts."""
    text = "The kiln is firing well today, and I think that the glaze will hold. " * 2
    lines = [json.dumps({"speaker": "Ada", "text": f"{n}. {text}"}) + "\n" for n in range(9)]
    unpack(recount, 2)
    new = beside(recount, "new")
    for word, chunks in (("glaze", 3), ("slip!", 5)):
        folder = write({"talk.jsonl": "".join(lines).replace("glaze", word)}, word)
        assert [store.ingest(folder)["chunks"]["new"] for store in (recount, new)] == [chunks, 9]
