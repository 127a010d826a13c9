"""Measures how well search finds labelled evidence in LoCoMo and SciFact, by keyword, meaning and both.

The data folder holds `locomo/conversations.json`, and in `scifact/` BEIR's `corpus.jsonl`, `queries.jsonl`
and `qrels_test.tsv`. docs/search.md describes the method and credits the data.
"""

import argparse
import json
import math
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

from servers import database

PROGRAM = os.environ.get("RECOUNT", Path(__file__).resolve().parent.parent / "build/bin/recount")
METHODS = ("keyword", "meaning", "hybrid")
BUDGET = 4000
UNANSWERABLE = 5  # LoCoMo's category of questions that the text does not answer.

Row = dict[str, Any]


@dataclass
class Store:
    folder: Path
    database: str = ""

    def run(self, *args: object, stdin: str = "") -> str:
        command = [str(word) for word in (PROGRAM, "--store", self.database or self.folder / "store", *args)]
        return subprocess.check_output(command, input=stdin, encoding="utf-8")

    def ingest(self, files: dict[str, str]) -> None:
        folder = self.folder / "files"
        if not folder.exists():
            folder.mkdir(parents=True)
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
        summary = json.loads(self.run("ingest", folder, "--through", "embed", "--json"))
        if summary["pending"]["embed"]:
            raise SystemExit("Some chunks have no vector. " + " ".join(summary["notes"]))

    def move_to(self, database: str) -> None:
        self.run("copy", "--to", database)
        self.database = database

    def search(self, queries: list[str], *options: object) -> list[list[Row]]:
        # Quotes in a benchmark's question do not ask for an exact phrase.
        lines = "".join(" ".join(query.replace('"', " ").split()) + "\n" for query in queries)
        answers = self.run("search", "--queries", "-", *options, stdin=lines)
        return [json.loads(line)["results"] for line in answers.split("\n") if line]


@dataclass
class Task:
    """Questions to one store, each with its labels."""

    store: Store
    questions: list[tuple[str, set[str]]]
    bound: tuple[str, int]
    measure: Callable[[list[Row], set[str]], float]

    def scores(self, *options: str) -> list[float]:
        answers = self.store.search([text for text, _ in self.questions], *self.bound, *options)
        return list(map(self.measure, answers, (labels for _, labels in self.questions)))


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def sittings(conversation: Row) -> dict[str, list[Row]]:
    return {key: turns for key, turns in conversation.items() if isinstance(turns, list)}


def as_files(conversation: Row) -> dict[str, str]:
    """A JSON Lines file for each sitting. A shared photo is its caption."""
    files = {}
    for key, turns in sittings(conversation).items():
        time = datetime.strptime(conversation[f"{key}_date_time"] + "Z", "%I:%M %p on %d %B, %Y%z")
        lines = []
        for turn in turns:
            photo = f" (photo: {turn['blip_caption']})" if turn.get("blip_caption") else ""
            line = {"speaker": turn["speaker"], "time": time.isoformat(), "text": turn["text"] + photo}
            lines.append(json.dumps(line) + "\n")
        files[f"{time:%Y-%m-%d-%H%M}.jsonl"] = "".join(lines)
    return files


def questions_of(sample: Row) -> list[tuple[str, set[str]]]:
    """Each question that has evidence, with the words of its evidence turns."""
    turns = {
        turn["dia_id"]: turn["text"] for some in sittings(sample["conversation"]).values() for turn in some
    }
    questions = []
    for qa in sample["qa"]:
        evidence = {turns[key] for key in re.findall(r"D\d+:\d+", " ".join(qa["evidence"])) if key in turns}
        if evidence and qa["category"] != UNANSWERABLE:
            questions.append((qa["question"], evidence))
    return questions


def recall(results: list[Row], evidence: set[str]) -> float:
    returned = letters("".join(result["text"] for result in results))
    return sum(letters(turn) in returned for turn in evidence) / len(evidence)


def locomo(data: Path, work: Path) -> Iterator[Task]:
    for sample in json.loads((data / "conversations.json").read_text(encoding="utf-8")):
        store = Store(work / sample["sample_id"])
        store.ingest(as_files(sample["conversation"]))
        yield Task(store, questions_of(sample), ("--max-chars", BUDGET), recall)


def ndcg(results: list[Row], relevant: set[str]) -> float:
    """At 10, of documents in the order of their best passages."""
    ranking = list(dict.fromkeys(Path(result["source"]).stem for result in results))[:10]
    gain = sum(1 / math.log2(rank + 2) for rank, paper in enumerate(ranking) if paper in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(relevant))))


def scifact(data: Path, work: Path) -> Iterator[Task]:
    store = Store(work / "scifact")
    papers = read_rows(data / "corpus.jsonl")
    store.ingest({f"{paper['_id']}.md": f"# {paper['title']}\n\n{paper['text']}\n" for paper in papers})
    relevant: dict[str, set[str]] = defaultdict(set)
    for line in (data / "qrels_test.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        query, paper, _ = line.split("\t")
        relevant[query].add(paper)
    texts = {query["_id"]: query["text"] for query in read_rows(data / "queries.jsonl")}
    yield Task(store, [(texts[query], labels) for query, labels in relevant.items()], ("-k", 50), ndcg)


BENCHMARKS = {"locomo": ("LoCoMo recall", locomo), "scifact": ("SciFact nDCG@10", scifact)}


def report(measure: str, tasks: list[Task], methods: list[str]) -> None:
    for method in methods:
        by_task = [task.scores("--by", method) for task in tasks]
        every = [score for scores in by_task for score in scores]
        each = ", ".join(f"{mean(scores):.3f}" for scores in by_task)
        print(f"{measure:15} {method:8} {mean(every):.3f} of {len(every)} questions ({each})")


def report_on_postgres(measure: str, tasks: list[Task], methods: list[str]) -> None:
    with database() as new_database:
        for task in tasks:
            task.store.move_to(new_database())
        report(f"{measure} on PostgreSQL", tasks, methods)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/ and scifact/")
    parser.add_argument("--only", choices=BENCHMARKS)
    parser.add_argument("--by", choices=METHODS, nargs="+", default=METHODS)
    parser.add_argument(
        "--keep", type=Path, help="a folder for the stores, so that the next run embeds nothing"
    )
    parser.add_argument("--postgres", action="store_true", help="also search a copy in PostgreSQL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, (measure, make_tasks) in BENCHMARKS.items():
            if options.only in {None, name}:
                tasks = list(make_tasks(options.data / name, options.keep or Path(scratch)))
                report(measure, tasks, options.by)
                if options.postgres:
                    report_on_postgres(measure, tasks, options.by)


if __name__ == "__main__":
    main()
