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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from retrieval import PROGRAM, read_rows
from servers import database

PASSAGES_PER_FILE = 100
NARROW = "shelf=narrow"


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - start:.0f} s", flush=True)


def recount(store: object, *args: object) -> str:
    return subprocess.check_output([str(word) for word in (PROGRAM, "--store", store, *args)], text=True)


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
    times = []
    for question in questions:
        start = time.perf_counter()
        recount(store, "search", question, *options)
        times.append(time.perf_counter() - start)
    return times


def report(name: str, store: object, questions: list[str]) -> None:
    status = json.loads(recount(store, "status", "--json"))
    print(f"{name}: {status['passages']} passages, {status['bytes'] / 1e6:.0f} MB")
    for what, times in {
        "keyword, warm": warm_times(store, questions[:220], "--by", "keyword"),
        "hybrid, warm": warm_times(store, questions[220:440], "--by", "hybrid"),
        "keyword, cold process": cold_times(store, questions[440:480], "--by", "keyword"),
        "hybrid, cold process": cold_times(store, questions[480:520], "--by", "hybrid"),
        "hybrid, warm, in one file": warm_times(store, questions[520:560], "--where", NARROW),
    }.items():
        high = statistics.quantiles(times, n=20)[-1]
        print(
            f"  {what:26} median {statistics.median(times) * 1000:5.0f} ms, p95 {high * 1000:5.0f} ms",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scifact", type=Path, help="the folder with corpus.jsonl and queries.jsonl")
    parser.add_argument("--passages", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument(
        "--keep", type=Path, help="a folder for the stores, so that the next run builds nothing"
    )
    options = parser.parse_args()
    questions = [row["text"].replace('"', " ") for row in read_rows(options.scifact / "queries.jsonl")]
    random.Random(1).shuffle(questions)
    with tempfile.TemporaryDirectory() as scratch:
        files, store = ((options.keep or Path(scratch)) / name for name in ("files", "store"))
        if not store.exists():
            write_files(files, options.scifact, options.passages)
            with timed("Ingest"):
                recount(store, "ingest", files, "--through", "index")
            subprocess.run([Path(PROGRAM).with_name("fill_vectors"), store], check=True)
        report("SQLite", store, questions)
        if options.postgres:
            with database(options.keep and options.keep.resolve() / "postgres") as new_database:
                address = new_database()
                if not json.loads(recount(address, "status", "--json")).get("passages"):
                    with timed("Copy"):
                        recount(store, "copy", "--to", address)
                report("PostgreSQL", address, questions)


if __name__ == "__main__":
    main()
