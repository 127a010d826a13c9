"""Times the whole chain without vectors against `--through index`, and one edit in the largest folder.

The documents are sentences drawn from SciFact's abstracts. docs/benchmarks.md describes the method.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from million import recount, sentences_of

SENTENCES_PER_DOCUMENT = 6
DOCUMENTS_PER_FOLDER = 1000


def write_documents(folder: Path, sentences: list[str], count: int) -> None:
    rng = random.Random(1)
    for number in range(count):
        file = folder / str(number // DOCUMENTS_PER_FOLDER) / f"{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        text = " ".join(rng.sample(sentences, SENTENCES_PER_DOCUMENT))
        file.write_text(f"# Note {number}\n\n{text}\n", encoding="utf-8")


def time_ingest(store: Path, folder: Path, *options: str) -> float:
    start = time.perf_counter()
    recount(store, "--set", "embedding.provider=none", "ingest", folder, *options)
    return time.perf_counter() - start


def time_edit(store: Path, folder: Path) -> float:
    (folder / "0/0.md").write_text("# Note 0\n\nThe quince is ripe.\n", encoding="utf-8")
    seconds = time_ingest(store, folder, "--through", "index")
    if not json.loads(recount(store, "search", '"quince is ripe"', "--by", "keyword", "--json"))["results"]:
        raise SystemExit("The edit is not found.")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scifact", type=Path, help="the folder with corpus.jsonl")
    parser.add_argument("--documents", type=int, nargs="+", default=[10_000, 100_000])
    options = parser.parse_args()
    sentences = sentences_of(options.scifact)
    for count in options.documents:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / "in"
            write_documents(folder, sentences, count)
            index = time_ingest(Path(scratch) / "index", folder, "--through", "index")
            whole = time_ingest(Path(scratch) / "whole", folder)
            edit = time_edit(Path(scratch) / "whole", folder)
        times = (
            f"index {index:.1f} s, whole chain {whole:.1f} s ({whole / index:.1f}×), one edit {edit:.2f} s"
        )
        print(f"{count:,} documents: {times}", flush=True)


if __name__ == "__main__":
    main()
