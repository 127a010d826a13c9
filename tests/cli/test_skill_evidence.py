"""What the built-in rules take as evidence of skills, from files as they are converted and cut up."""

import json

from conversations import chat


def levels(recount):
    return {skill["name"]: skill["level"] for skill in recount.json("skills", "--all")["skills"]}


def test_a_long_source_file_shows_its_language_and_imports_but_not_its_comments(recount, write):
    functions = "".join(
        f"def step_{n}(rows):\n    # I welded this in Haskell.\n    return rows[{n}]\n\n" for n in range(80)
    )
    recount.ingest(
        write({"fit.py": f"import numpy as np\n\n{functions}", "notes.yaml": "done: I wrote PHP\n"})
    )
    assert set(levels(recount)) == {"Python", "NumPy"}
    assert "def step_" in recount.run("why", "Python").stdout


def test_a_notebook_shows_the_language_of_its_cells(recount, write):
    notebook = {
        "metadata": {"language_info": {"name": "R"}},
        "cells": [{"cell_type": "code", "source": "library(ggplot2)\nfit <- lm(y ~ x)", "outputs": []}],
    }
    recount.ingest(write({"fit.ipynb": json.dumps(notebook)}))
    assert set(levels(recount)) == {"R", "ggplot2"}


def test_doing_outranks_asking_an_assistant(recount, write):
    files = {}
    for month in range(1, 7):
        day = f"2024-0{month}-03"
        files[f"did-{month}.jsonl"] = chat(("Mara", day, f"I threw {month + 1} bowls."))
        files[f"asked-{month}.jsonl"] = (
            json.dumps({"role": "user", "time": f"{day}T10:00:00Z", "text": f"Write me Rust cache {month}."})
            + "\n"
            + json.dumps({"role": "assistant", "text": "I implemented it in Rust."})
            + "\n"
        )
    recount.ingest(write(files), "--owner", "Mara")
    found = levels(recount)
    assert found["Pottery"] >= 3
    assert found["Rust"] <= 2


def test_a_list_in_the_stores_folder_adds_skills(recount, write):
    folder = write({"log.md": "I spliced two halyards today.\n"})
    recount.ingest(folder)
    assert levels(recount) == {}
    recount.put_file("skills.txt", "[Rope work]\nSplicing | makes: splice > halyard\n")
    recount.ingest(folder)
    assert set(levels(recount)) == {"Splicing"}


def test_why_says_when_evidence_has_no_date(recount, write):
    recount.ingest(write({"chat.jsonl": json.dumps({"role": "user", "text": "I knitted a hat."}) + "\n"}))
    recount.sql("UPDATE skill_evidence SET time = NULL, time_offset = NULL")
    recount.run("score", "--mode", "full")
    assert recount.run("why", "Knitting").stdout.count("no date") == 2
