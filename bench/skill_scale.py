"""Scores a million records of skill evidence in full, and then one new document.

usage: bench/skill_scale.py [RECORDS]
"""

import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from timing import time_calls

# Few skills make a new document dear, since each that it names has more records to go through.
LANGUAGES = ["Python", "JavaScript", "TypeScript", "Haskell", "PHP", "C++", "C#", "GraphQL"]
DATABASES = ["PostgreSQL", "SQLite", "MySQL", "Redis", "MongoDB"]
SKILLS = [*LANGUAGES, *DATABASES, "Kubernetes", "Docker", "Terraform", "Django", "NumPy", "CMake", "Linux"]
VERBS = ["built", "debugged", "designed", "reviewed"]
SKILLS_PER_SENTENCE = 4
SENTENCES_PER_FILE = 25


def write_corpus(folder: Path, records: int) -> None:
    rng = random.Random(1)
    folder.mkdir()
    # The rules drop repeats within a passage, which leaves about four in five.
    for number in range(records * 5 // 4 // SKILLS_PER_SENTENCE // SENTENCES_PER_FILE):
        uses = [" and ".join(rng.sample(SKILLS, SKILLS_PER_SENTENCE)) for _ in range(SENTENCES_PER_FILE)]
        lines = [f"I {rng.choice(VERBS)} part {number} with {skills}." for skills in uses]
        (folder / f"{date(2015, 1, 1) + timedelta(rng.randrange(3650))}-{number}.md").write_text(
            "\n\n".join(lines)
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, note, store = Path(scratch) / "in", Path(scratch) / "new.md", Path(scratch) / "store"
        write_corpus(folder, int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        note.write_text("I built a shop with Python and PostgreSQL. I debugged it in Docker.")
        time_calls(store, [("ingest", {"paths": [str(folder)], "score_mode": "none"})])
        (full_ms, full), _, (new_ms, new) = time_calls(
            store,
            [
                ("score", {"mode": "full"}),
                ("ingest", {"paths": [str(note)], "score_mode": "none"}),
                ("score", {"mode": "incremental"}),
            ],
        )
    print("| Scoring | Skills | Records | Time |\n|---|--:|--:|--:|")
    for name, run, taken in [("Full", full, full_ms), ("One new document", new, new_ms)]:
        print(f"| {name} | {run['scored']} | {run['records']:,} | {taken / 1000:.2f} s |")


if __name__ == "__main__":
    main()
