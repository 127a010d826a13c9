"""Samples the built-in extractor's claims for judging, and measures its speed.

Usage: claims.py sample|speed --chats LOCOMO_JSON --articles REDOCRED_JSON --notes PATH...
"""

import argparse
import json
import random
import re
from datetime import datetime
from pathlib import Path
from typing import Any

from extracting import run

Item = dict[str, Any]
TURNS_IN_EXCERPT = 8
NOTE_TIME = "2025-01-12T10:00:00Z"
# So that one long changelog does not stand for all notes.
MAX_NOTE_CHARACTERS = 6000


def chats(file: Path) -> list[Item]:
    items = []
    for sample in json.loads(file.read_text(encoding="utf-8")):
        for key, turns in sample["conversation"].items():
            if not isinstance(turns, list):
                continue
            time = datetime.strptime(
                sample["conversation"][f"{key}_date_time"], "%I:%M %p on %d %B, %Y"
            ).isoformat()
            said = [
                {"text": t["text"], "speaker": t["speaker"], "time": time, "is_turn": True} for t in turns
            ]
            items += [
                {"utterances": said[at : at + TURNS_IN_EXCERPT]}
                for at in range(0, len(said), TURNS_IN_EXCERPT)
            ]
    return items


def untokenized(sentences: list[list[str]]) -> str:
    text = " ".join(word for sentence in sentences for word in sentence)
    text = re.sub(r'" (.*?) "', r'"\1"', text).replace(" - ", "-").replace("( ", "(")
    return re.sub(r" ([,.;:!?)%]|['’]s\b|n't)", r"\1", text)


def articles(file: Path) -> list[Item]:
    return [
        {"header": page["title"], "utterances": [{"text": untokenized(page["sents"])}]}
        for page in json.loads(file.read_text(encoding="utf-8"))
    ]


def notes(paths: list[Path]) -> list[Item]:
    files = [file for path in paths for file in (sorted(path.rglob("*.md")) if path.is_dir() else [path])]
    texts = dict.fromkeys(file.read_text(encoding="utf-8", errors="replace") for file in files)
    heads = (text[:MAX_NOTE_CHARACTERS].rpartition("\n")[0] for text in texts)
    return [{"utterances": [{"text": head, "speaker": "the owner", "time": NOTE_TIME}]} for head in heads]


def print_sample(name: str, items: list[Item], size: int, seed: int) -> None:
    rows = [row for extraction in run("rules", items) for row in extraction]
    claims = list({row["claim"]: row for row in rows if "claim" in row}.values())
    print(f"# {name}: {len(claims)} distinct claims, {sum('reason' in row for row in rows)} drops")
    for number, row in enumerate(random.Random(seed).sample(claims, min(size, len(claims))), 1):
        window = f" [{row['from']}..{row['to']}]" if row["from"] or row["to"] else ""
        print(f"{number}. {row['claim']}{window}")
        if (quote := " ".join(row["quote"].split())) != row["claim"]:
            print(f"    < {quote}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("sample", "speed"))
    parser.add_argument("--chats", type=Path, required=True)
    parser.add_argument("--articles", type=Path, required=True)
    parser.add_argument("--notes", type=Path, nargs="+", required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=200)
    options = parser.parse_args()
    corpora = {
        "chats": chats(options.chats),
        "articles": articles(options.articles),
        "notes": notes(options.notes),
    }
    for index, (name, items) in enumerate(corpora.items()):
        if options.mode == "sample":
            print_sample(name, items, len(range(index, options.size, len(corpora))), options.seed)
        else:
            (timed,) = run("speed", items * 3)
            rate, ratio = (
                timed["bytes"] / timed["seconds"] / 1e6,
                timed["seconds"] / timed["splitting_seconds"],
            )
            print(f"{name}: {rate:.1f} MB per CPU second, {ratio:.1f} times ICU's sentence splitting")


if __name__ == "__main__":
    main()
