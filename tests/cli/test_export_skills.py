"""`export skills`, and what `--public` leaves out."""

import json
import re

import pytest
from exported_folders import all_bytes, assert_linked, files_in, front_matter, page, targets_of

NOTES = {
    "quillfeather/2024-03-01-zanzibar.md": "# Marmoset project\n\n"
    "I built a parser in Python for Ivo Brandt. I debugged the Haskell service with Python scripts.\n",
    "quillfeather/2024-05-01-second.md": "Ivo Brandt works for Acme Robotics.\n\n"
    "I implemented a cache in Rust and Python.\n",
}
PRIVATE = ["quillfeather", "zanzibar", "marmoset", "brandt", "acme", "parser", "doc_", "haskell"]


@pytest.fixture(autouse=True)
def _skills(recount, write):
    recount.ingest(write(NOTES))


def printed(recount, form, *args):
    return recount.run("export", "skills", "--format", form, *args).stdout


def test_every_format_has_the_skills(recount, tmp_path):
    skills = recount.json("skills")["skills"]
    assert {"Python", "Rust", "Haskell"} <= {skill["name"] for skill in skills}
    assert recount.rows("skills") == skills == json.loads(printed(recount, "json"))["skills"]
    for skill in skills:
        assert f'["{skill["name"]} ({skill["level"]}, ' in printed(recount, "mermaid")
        assert f"| {skill['name']} | {skill['domain']} | {skill['level']}, " in printed(recount, "markdown")
    out = tmp_path / "out"
    recount.run("export", "skills", out)
    for name, form in (("skills.json", "json"), ("skills.mmd", "mermaid"), ("skills.md", "markdown")):
        assert (out / name).read_text() == printed(recount, form)


def test_a_note_of_a_skill_cites_its_evidence(recount, tmp_path):
    out = tmp_path / "out"
    recount.run("export", "obsidian", out)
    rust = page(out, "skills/rust-*")
    assert "“I implemented a cache in Rust and Python.”" in rust.read_text()
    assert {page(out, "documents/**/*second*"), page(out, "skills/python-*")} <= set(targets_of(out, rust))
    assert front_matter(rust)["last_seen"] == "2024-05-01"


@pytest.mark.parametrize("kind", ["skills", "obsidian"])
def test_a_public_folder_has_no_private_byte(recount, tmp_path, kind):
    recount.run("export", kind, tmp_path / "public", "--public")
    assert "haskell" in all_bytes(tmp_path / "public")
    (hidden,) = [row["id"] for row in recount.rows("skills") if row["name"] == "Haskell"]
    recount.run("curate", "hide", "Haskell")
    recount.run("export", kind, tmp_path / "public", "--public")
    recount.run("export", "obsidian", tmp_path / "private")
    words = [*PRIVATE, hidden, str(tmp_path).lower()]
    assert [word for word in words if word not in all_bytes(tmp_path / "private")] == []
    assert [word for word in words if word in all_bytes(tmp_path / "public")] == []
    assert "python" in all_bytes(tmp_path / "public")
    if kind == "obsidian":
        assert_linked(tmp_path / "public")


@pytest.mark.parametrize("form", [[], *(["--format", form] for form in ("json", "mermaid", "markdown"))])
def test_public_output_has_no_private_byte(recount, form):
    recount.run("curate", "hide", "Haskell")
    assert "haskell" in recount.run("export", "skills", *form).stdout.lower()
    done = recount.run("export", "skills", "--public", *form)
    assert "Python" in done.stdout
    assert [word for word in PRIVATE if word in (done.stdout + done.stderr).lower()] == []


def test_what_a_model_wrote_is_not_published(recount, tmp_path):
    recount.sql(
        """UPDATE skills SET reasons = 'They built it for Ivo Brandt.', domain = 'Work at Acme';
           UPDATE skills SET name = 'Mentoring Ivo Brandt' WHERE key = 'rust'"""
    )
    out = tmp_path / "out"
    (note,) = recount.json("export", "obsidian", out, "--public")["notes"]
    assert note.startswith("Left out 1 skill ")
    assert [word for word in PRIVATE[:-1] if word in all_bytes(out)] == []
    assert_linked(out)


def test_a_renamed_skill_is_published_under_its_new_name_alone(recount):
    (before,) = [row["id"] for row in recount.rows("skills") if row["name"] == "Haskell"]
    recount.run("curate", "rename", "Haskell", "Lazy languages")
    text = printed(recount, "json", "--public")
    assert "Lazy languages" in text
    assert "haskell" not in text.lower()
    assert before not in text


def test_hiding_reaches_every_format_in_a_folder(recount, tmp_path):
    out = tmp_path / "out"
    recount.run("export", "skills", out, "--public", "--format", "mermaid")
    recount.run("curate", "hide", "Haskell")
    recount.run("export", "skills", out, "--public", "--format", "json")
    assert set(files_in(out)) == {".recount-export", "skills.mmd", "skills.json"}
    assert "haskell" not in all_bytes(out)


def test_curation_keeps_a_configured_export_fresh(recount, tmp_path):
    out = recount.settings["export.public_skills"] = tmp_path / "out"
    recount.run("curate", "hide", "Haskell")
    assert "haskell" not in all_bytes(out)
    recount.run("curate", "undo")
    assert "haskell" in all_bytes(out)


def test_public_is_refused_where_it_cannot_hold(recount, tmp_path):
    for args in (["tree", tmp_path / "tree"], ["documents"], ["entities"], ["facts"]):
        assert "would leave nothing" in recount.run("export", *args, "--public", status=2).stderr
    assert not (tmp_path / "tree").exists()
    recount.run("export", "obsidian", tmp_path / "vault")
    recount.run("export", "obsidian", tmp_path / "vault", "--public", status=2)


def test_a_name_cannot_make_a_mermaid_statement_or_a_cell(recount):
    recount.run("curate", "rename", "Rust", 'a"]; click s0 "x" %% <b>|`')
    node = r'(top|[sd]\d+)(\(?\["([\w ,().]|#\d+;)+"\]\)?)?'
    for line in printed(recount, "mermaid").splitlines()[1:]:
        assert re.fullmatch(rf" +{node}( (-->|-\.-) {node})?", line), line
    rows = [line for line in printed(recount, "markdown").splitlines() if line.startswith("|")]
    assert {re.sub(r"\\.", "", row).count("|") for row in rows} == {7}
