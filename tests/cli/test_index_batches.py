"""An ingest writes the keyword index once for a batch. Once for each document doubles its time."""

import sqlite3
from contextlib import closing

import pytest

pytestmark = pytest.mark.in_folder

COUNT = 400
DECLARED = "metadata:\n  fields:\n    - {name: kiln, type: integer, text_pattern: 'kiln (\\d+)'}\n"


def pages_written(recount, index):
    """FTS5's structure record has four bytes, then as varints its levels, its segments and this count."""
    with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as catalog:
        [(record,)] = catalog.execute(f"SELECT block FROM {index}_data WHERE id = 10")
    numbers = [0]
    for byte in record[4:]:
        numbers[-1] = numbers[-1] * 128 + byte % 128
        if byte < 128:
            numbers.append(0)
    return numbers[2]


def notes(verb):
    text = "---\nclient: Acme\n---\nMira Holt {} kiln {} in March 2021."
    return {f"{n}.md": text.format(verb, n) for n in range(COUNT)}


@pytest.mark.parametrize("settings", ["", DECLARED])
def test_new_and_changed_documents_share_their_pages(recount, write, settings):
    config = write({"recount.yaml": settings}, "settings") / "recount.yaml"
    for verb in ("bought", "repaired"):
        recount.json("--config", config, "ingest", write(notes(verb)), "--meta", "shelf=north")
        assert 0 < pages_written(recount, "keywords") < COUNT / 4
        assert 0 < pages_written(recount, "claim_keywords") < COUNT / 4
