"""Times natural questions against a million passages, in a folder and with --postgres also on a server.

The passages are pairs of sentences drawn from SciFact's abstracts, the questions are its claims, and the
vectors are generated. docs/benchmarks.md describes the method.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from figures import Figure, table
from retrieval import PROGRAM, read_rows
from servers import database

PASSAGES_PER_FILE = 100
NARROW = "shelf=narrow"


def recount(store: object, *args: object) -> str:
    return subprocess.check_output([str(word) for word in (PROGRAM, "--store", store, *args)], text=True)


def time_recount(store: object, *args: object) -> float:
    start = time.perf_counter()
    recount(store, *args)
    return time.perf_counter() - start


def sentences_of(scifact: Path) -> list[str]:
    papers = read_rows(scifact / "corpus.jsonl")
    return [one for paper in papers for one in re.split(r"(?<=\.) ", paper["text"]) if 40 < len(one) < 300]


def write_files(folder: Path, scifact: Path, passages: int) -> None:
    rng, sentences = random.Random(1), sentences_of(scifact)
    folder.mkdir(parents=True)
    for number in range(passages // PASSAGES_PER_FILE):
        sections = (f"## {n}\n\n{' '.join(rng.sample(sentences, 2))}\n\n" for n in range(PASSAGES_PER_FILE))
        front = "---\nshelf: narrow\n---\n" if number == 0 else ""
        (folder / f"{number}.md").write_text(front + "".join(sections), encoding="utf-8")


def warm_times(store: object, questions: list[str], *options: str) -> list[float]:
    """Through one process, which has answered twenty other questions."""
    command = [str(word) for word in (PROGRAM, "--store", store, "search", "--queries", "-", *options)]
    times = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        for question in questions:
            start = time.perf_counter()
            print(question, file=process.stdin, flush=True)
            assert len(json.loads(process.stdout.readline())["results"]) == 10 or NARROW in options
            times.append(time.perf_counter() - start)
    return times[20:]


def cold_times(store: object, questions: list[str], *options: str) -> list[float]:
    return [time_recount(store, "search", question, *options) for question in questions]


def searches(store: object, scifact: Path) -> list[Figure]:
    questions = [row["text"].replace('"', " ") for row in read_rows(scifact / "queries.jsonl")]
    random.Random(1).shuffle(questions)
    passages = json.loads(recount(store, "status", "--json"))["passages"]

    def figure(what: str, times: list[float], bar: float | None) -> Figure:
        high, median = statistics.quantiles(times, n=20)[-1] * 1000, statistics.median(times) * 1000
        basis = f"{len(times)} questions, median {median:.0f} ms"
        return Figure(f"{passages:,} passages, p95: {what}", high, " ms", basis, at_most=bar)

    return [
        figure("keyword, warm", warm_times(store, questions[:220], "--by", "keyword"), 150),
        figure("hybrid, warm", warm_times(store, questions[220:440], "--by", "hybrid"), 200),
        figure("keyword, new process", cold_times(store, questions[440:480], "--by", "keyword"), 250),
        figure("hybrid, new process", cold_times(store, questions[480:520], "--by", "hybrid"), 700),
        figure("hybrid, warm, in one file", warm_times(store, questions[520:560], "--where", NARROW), None),
    ]


def filled_store(folder: Path, scifact: Path, passages: int) -> Path:
    files, store = folder / "files", folder / "store"
    if not store.exists():
        write_files(files, scifact, passages)
        recount(store, "ingest", files, "--through", "index")
        subprocess.run([Path(PROGRAM).with_name("fill_vectors"), store], check=True)
    return store


def million(data: Path, scratch: Path, passages: int) -> list[Figure]:
    return searches(filled_store(scratch, data / "scifact", passages), data / "scifact")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scifact", type=Path, help="the folder with corpus.jsonl and queries.jsonl")
    parser.add_argument("--passages", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument(
        "--keep", type=Path, help="a folder for the stores, so that the next run builds nothing"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = filled_store(options.keep or Path(scratch), options.scifact, options.passages)
        print(f"In a folder\n\n{table(searches(store, options.scifact))}", flush=True)
        if options.postgres:
            with database(options.keep and options.keep.resolve() / "postgres") as new_database:
                address = new_database()
                if not json.loads(recount(address, "status", "--json")).get("passages"):
                    recount(store, "copy", "--to", address)
                print(f"\nIn PostgreSQL\n\n{table(searches(address, options.scifact))}")


if __name__ == "__main__":
    main()
