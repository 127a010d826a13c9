"""The part of `make bench` that ingests many small notes without vectors, and then edits one."""

import json
import random
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from figures import Figure
from million import recount, sentences_of, time_recount

SENTENCES_PER_DOCUMENT = 6
DOCUMENTS_PER_FOLDER = 1000
# Growth counts as linear up to this, which leaves room for the depth of indexes and for noise.
LINEAR = 1.5


@dataclass
class Seconds:
    index: float
    whole: float
    fts5: float
    edit: float


def write_documents(folder: Path, sentences: list[str], count: int) -> None:
    rng = random.Random(1)
    for number in range(count):
        file = folder / str(number // DOCUMENTS_PER_FOLDER) / f"{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        text = " ".join(rng.sample(sentences, SENTENCES_PER_DOCUMENT))
        file.write_text(f"# Note {number}\n\n{text}\n", encoding="utf-8")


def time_ingest(store: Path, folder: Path, *options: str) -> float:
    return time_recount(store, "--set", "embedding.provider=none", "ingest", folder, *options)


def time_edit(store: Path, folder: Path) -> float:
    (folder / "0/0.md").write_text("# Note 0\n\nThe quince is ripe.\n", encoding="utf-8")
    seconds = time_ingest(store, folder, "--through", "index")
    if not json.loads(recount(store, "search", '"quince is ripe"', "--by", "keyword", "--json"))["results"]:
        raise SystemExit("The edit is not found.")
    return seconds


def time_fts5(database: Path, folder: Path) -> float:
    """Reads the same files into one table, in one transaction."""
    start = time.perf_counter()
    with closing(sqlite3.connect(database)) as bare, bare:
        bare.execute("CREATE VIRTUAL TABLE notes USING fts5(text, tokenize = 'porter unicode61')")
        texts = ((file.read_text(encoding="utf-8"),) for file in folder.glob("*/*.md"))
        bare.executemany("INSERT INTO notes VALUES (?)", texts)
    return time.perf_counter() - start


def measure(scratch: Path, sentences: list[str], count: int) -> Seconds:
    folder = scratch / "in"
    write_documents(folder, sentences, count)
    return Seconds(
        index=time_ingest(scratch / "index", folder, "--through", "index"),
        whole=time_ingest(scratch / "whole", folder),
        fts5=time_fts5(scratch / "bare.sqlite", folder),
        edit=time_edit(scratch / "whole", folder),
    )


def chain(data: Path, scratch: Path, count: int) -> list[Figure]:
    sentences, tenth = sentences_of(data / "scifact"), count // 10
    small, large = measure(scratch / "small", sentences, tenth), measure(scratch / "large", sentences, count)

    def ratio(work: str, seconds: float, base: float, bar: float | None) -> Figure:
        return Figure(work, seconds / base, "×", f"{seconds:.1f} s against {base:.1f} s", at_most=bar)

    return [
        ratio(f"Time to index {count:,} notes, against bare FTS5", large.index, large.fts5, None),
        ratio("Time of the whole chain on them, against `--through index`", large.whole, large.index, 8),
        Figure(
            f"Its time for each note, against that with {tenth:,}",
            (large.whole / count) / (small.whole / tenth),
            "×",
            f"{large.whole:.1f} s and {small.whole:.1f} s",
            at_most=LINEAR,
        ),
        Figure(f"One edited file of {count:,}, to searchable", large.edit, " s", "", at_most=2),
    ]
