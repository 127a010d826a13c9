"""The pages of `export tree` and `export obsidian`."""

import json
import re

import pytest
from conftest import PROJECT
from exported_folders import assert_linked, files_in, front_matter, page, targets_of

KINDS = pytest.mark.parametrize("kind", ["tree", "obsidian"])
TITLES = [
    "../../../escape",
    "/etc/passwd",
    "CON",
    "nul.txt",
    "a" * 600,
    "日本語" * 100,
    "Kiln",
    "KILN",
    "...",
    "x](https://example.org) [y",
    "a]] ![[index|b",
    'q"\n---\nid: forged\n# Heading',
    "<script>alert(1)</script>",
    "back\\",
    "\x1b[31m\u202e\u2028",
]


def conversations(titles):
    """As Claude exports them."""
    message = {"sender": "human", "text": "Hello there.", "created_at": "2024-03-05T10:00:00Z"}
    return json.dumps(
        [
            {
                "uuid": f"c{n}",
                "name": title,
                "created_at": "2024-03-05T10:00:00Z",
                "chat_messages": [message | {"uuid": f"m{n}"}],
            }
            for n, title in enumerate(titles)
        ]
    )


@KINDS
def test_the_examples_are_linked_throughout(recount, tmp_path, kind):
    recount.ingest(PROJECT / "examples")
    out = tmp_path / "out"
    recount.run("export", kind, out)
    assert_linked(out)
    assert any(out.glob("entities/*-*.md"))
    assert any(out.glob("skills/*-*.md"))
    pages = {front_matter(path)["id"]: path for path in out.glob("documents/**/*.md")}
    documents = recount.rows("documents")
    assert len(pages) == len(documents)
    for document in documents:
        assert front_matter(pages[document["id"]])["source"] == document["source"]
        assert document["markdown"] in pages[document["id"]].read_text()


def test_an_entity_has_its_facts_with_dates_quotes_and_links(recount, write, tmp_path):
    notes = {
        "2020-05-01-first.md": "Mara Voss joined Acme Robotics in March 2020.\n",
        "2023-07-01-second.md": "Mara Voss joined Borealis Labs on 15 June 2023.\n",
    }
    recount.ingest(write(notes))
    out = tmp_path / "out"
    recount.run("export", "tree", out)
    mara = page(out, "entities/mara-voss*")
    now, past = mara.read_text().split("## Now")[1].split("## Past")
    assert "Borealis Labs. From 2023-06-15." in now
    assert "Acme Robotics. From 2020-03-01 to 2023-06-14." in past
    assert "“Mara Voss joined Acme Robotics in March 2020.”" in past
    assert "Ended by " in past
    cited = {*out.glob("documents/**/*.md"), page(out, "entities/acme*"), page(out, "entities/borealis*")}
    assert set(targets_of(out, mara)) == cited

    recount.ingest(write({"2020-05-01-first.md": "In March 2020, Mara Voss joined Acme Robotics.\n"}))
    recount.run("export", "tree", out)
    assert "“In March 2020, Mara Voss joined Acme Robotics.”" in mara.read_text()


@KINDS
def test_a_title_stays_text(recount, write, tmp_path, kind):
    recount.ingest(write({"conversations.json": conversations(TITLES)}))
    out = tmp_path / "deep/er/out"
    recount.run("export", kind, out)
    assert len(files_in(tmp_path / "deep")) == len(files_in(out))
    paths = list(out.glob("documents/**/*.md"))
    assert len({str(path).casefold() for path in paths}) == len(TITLES)
    assert all(re.fullmatch(r"[\w-]+\.md", path.name) and len(path.name.encode()) < 80 for path in paths)
    assert {front_matter(path)["id"] for path in paths} == {row["id"] for row in recount.listed("documents")}
    assert_linked(out)
    month = (out / "by-date/2024-03.md").read_text()
    assert len(targets_of(out, out / "by-date/2024-03.md")) == len(TITLES) == month.count("\n- ")
    assert not re.search(r"(?<!\\)<|\x1b|\u202e|\u2028", month)


def test_a_source_cannot_link_or_run_anything_in_a_vault(recount, write, tmp_path):
    text = "See [[index]].\n\n````\n```dataviewjs\nrun()\n```\n````\n\n![](https://example.org/a.png)\n"
    recount.ingest(write({"note.md": text}))
    recount.run("export", "obsidian", tmp_path / "out")
    assert page(tmp_path / "out", "documents/**/*.md").read_text().endswith(f"\n`````text\n{text}`````\n")


def test_a_path_stays_as_namesakes_come_and_go(recount, write, tmp_path):
    out = tmp_path / "out"

    def paths():
        recount.run("export", "tree", out)
        return {front_matter(path)["source"]: path for path in out.glob("documents/**/*.md")}

    root = write({"b/aux/Plan.md": "# One\n\nText.\n"})
    recount.ingest(root)
    first = paths()
    recount.ingest(
        write({"a/AUX/plan.md": "Two.\n", "b/aux/plan.md": "Three.\n", "b/aux/Plan.md": "# Four\n"})
    )
    second = paths()
    assert first.items() < second.items()
    assert {path.parent.name for path in second.values()} == {"aux_"}
    recount.run("withdraw", root / "b/aux/Plan.md")
    assert paths().items() == second.items() - first.items()


@KINDS
def test_a_long_list_goes_on_further_pages(recount, write, tmp_path, kind):
    recount.ingest(write({"conversations.json": conversations(f"Talk {n}" for n in range(450))}))
    out = tmp_path / "out"
    recount.run("export", kind, out)
    assert_linked(out)
    lengths = [path.read_text().count("\n- ") for path in sorted(out.glob("by-date/2024-03*"))]
    assert lengths == [3, 200, 200, 50]
