"""Measures speed against its bars and prints one table. `make bench` installs the peers and runs this.

docs/benchmarks.md describes the data folder and the methods.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import documents
from chain import chain
from figures import Figure, table
from million import million

ROOT = Path(__file__).resolve().parent.parent


def clean_build(_data: Path, scratch: Path) -> list[Figure]:
    start = time.perf_counter()
    for arguments in (
        ["--preset", "release", "-B", str(scratch)],
        ["--build", str(scratch), "-t", "recount"],
    ):
        uncached = os.environ | {"CCACHE_DISABLE": "1"}
        subprocess.run(["cmake", *arguments], cwd=ROOT, env=uncached, stdout=sys.stderr, check=True)
    return [Figure("Clean build of the program", (time.perf_counter() - start) / 60, " min", "", at_most=10)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="+", choices=("ingest", "embedding", "size", "chain", "million", "build")
    )
    parser.add_argument("--data", type=Path, default=Path(), help="the folder with documents/ and scifact/")
    parser.add_argument("--notes", type=int, default=100_000, help="for the part `chain`")
    parser.add_argument("--passages", type=int, default=1_000_000, help="for the part `million`")
    options = parser.parse_args()
    parts: dict[str, Callable[[Path, Path], list[Figure]]] = {
        "ingest": documents.ingest,
        "embedding": documents.embedding,
        "size": documents.size,
        "chain": partial(chain, count=options.notes),
        "million": partial(million, passages=options.passages),
        "build": clean_build,
    }
    figures: list[Figure] = []
    try:
        for name in options.parts:
            print(f"Measuring: {name}", file=sys.stderr)
            with tempfile.TemporaryDirectory() as scratch:
                figures += parts[name](options.data, Path(scratch))
    finally:  # A part that fails does not cost the figures of those before it.
        if figures:
            print(f"\n{len(os.sched_getaffinity(0))} cores\n\n{table(figures)}")


if __name__ == "__main__":
    main()
