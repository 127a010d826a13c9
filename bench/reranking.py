"""Measures what `search --rerank` gains over hybrid search, and its cost, on retrieval.py's questions."""

import argparse
import math
import random
import resource
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, stdev

from retrieval import BENCHMARKS, Task


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Side:
    options: list[str]
    scores: list[float] = field(default_factory=list)
    cpu: float = 0
    wall: float = 0

    def run(self, task: Task) -> None:
        cpu, wall = cpu_seconds(), time.monotonic()
        self.scores += task.scores(*self.options)
        self.cpu += cpu_seconds() - cpu
        self.wall += time.monotonic() - wall

    def __str__(self) -> str:
        cpu, wall = (1000 * seconds / len(self.scores) for seconds in (self.cpu, self.wall))
        return f"{mean(self.scores):.3f}, with {cpu:.0f} ms of CPU and {wall:.0f} ms in all for each"


def compare(name: str, tasks: Iterable[Task], share: float, model: list[str]) -> None:
    plain, reranked = Side([]), Side(["--rerank", *model])
    for task in tasks:
        task.questions = random.Random(1).sample(task.questions, round(share * len(task.questions)))
        plain.run(task)
        reranked.run(task)
    gains = [after - before for before, after in zip(plain.scores, reranked.scores, strict=True)]
    margin = 1.96 * stdev(gains) / math.sqrt(len(gains))
    print(f"{name}, {len(gains)} questions\n  hybrid   {plain}\n  reranked {reranked}")
    print(f"  gain {mean(gains):+.3f} ± {margin:.3f} (95%)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/ and scifact/")
    parser.add_argument("--only", choices=BENCHMARKS)
    parser.add_argument("--model", help="a value for rerank.model")
    parser.add_argument("--share", type=float, default=1, help="of the questions, as a seeded sample")
    parser.add_argument("--keep", type=Path, help="a folder for the stores, as in retrieval.py")
    options = parser.parse_args()
    model = ["--set", f"rerank.model={options.model}"] if options.model else []
    with tempfile.TemporaryDirectory() as scratch:
        for name, (measure, tasks) in BENCHMARKS.items():
            if options.only in {None, name}:
                compare(
                    measure, tasks(options.data / name, options.keep or Path(scratch)), options.share, model
                )


if __name__ == "__main__":
    main()
