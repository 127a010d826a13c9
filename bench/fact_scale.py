"""Compares a store of a million facts with one of 10,000. In each, one entity has a tenth of them.

usage: bench/fact_scale.py [FACTS]
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import time_calls

HUB = "Ada Lee"
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
FACTS_PER_PERSON = 20
FACTS_PER_FILE = 1000
ROUNDS = 100


def word(number: int) -> str:
    """A different one for each number."""
    scattered = number * 7_654_321 % len(SYLLABLES) ** 4
    return "".join(
        SYLLABLES[scattered // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(4)
    ).title()


def person(number: int) -> str:
    return f"{word(2_000_000 + number)} {word(3_000_000 + number)}"


def write_corpus(folder: Path, facts: int) -> None:
    rng = random.Random(1)
    things = facts // 10
    sentences = [f"{HUB} uses {word(thing)}." for thing in range(things)]
    for number in range((facts - things) // FACTS_PER_PERSON):
        sentences += [
            f"{person(number)} uses {word(thing)}." for thing in rng.sample(range(things), FACTS_PER_PERSON)
        ]
    rng.shuffle(sentences)
    folder.mkdir()
    for start in range(0, len(sentences), FACTS_PER_FILE):
        (folder / f"{start}.md").write_text("\n\n".join(sentences[start : start + FACTS_PER_FILE]))


def measure(facts: int) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, store = Path(scratch) / "in", Path(scratch) / "store"
        write_corpus(folder, facts)
        (ingest, _), (_, status) = time_calls(
            store, [("ingest", {"paths": [str(folder)], "through": "facts"}), ("status", {})]
        )
        reads = time_calls(store, [("facts", {"entity": HUB})] * ROUNDS)
        notes = time_calls(
            store, [("remember", {"text": f"{HUB} uses {word(1_000_000 + n)}."}) for n in range(ROUNDS)]
        )
        if len(reads[0][1]["facts"]) != 100 or any(answer["facts"]["new"] != 1 for _, answer in notes):
            raise SystemExit("The answers are wrong.")
        reading, adding = (median(taken for taken, _ in calls) for calls in (reads, notes))
        print(
            f"| {status['facts']:,} | {ingest / 1000:.1f} s | {status['bytes'] / 1e6:,.0f} MB "
            f"| {reads[0][0]:.1f} ms | {reading:.1f} ms | {adding:.1f} ms |",
            flush=True,
        )
        return [reading, adding]


def main() -> None:
    print("| Facts | Ingest | Store | First read of 100 | Later reads | Adding a claim |")
    print("|--:|--:|--:|--:|--:|--:|")
    small, large = measure(10_000), measure(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
    reading, adding = (after / before for before, after in zip(small, large, strict=True))
    print(f"\nReading takes {reading:.2f} times as long, and adding {adding:.2f} times.")


if __name__ == "__main__":
    main()
