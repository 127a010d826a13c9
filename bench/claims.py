"""Samples the claims that `recount ingest` makes with the built-in rules, and measures the rules' speed.

Usage: claims.py sample|speed --chats LOCOMO_JSON --articles REDOCRED_JSON --notes PATH...
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any

from extracting import DRIVER, run

Item = dict[str, Any]
PROGRAM = DRIVER.with_name("recount")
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


def write_file(folder: Path, number: int, item: Item) -> None:
    first = item["utterances"][0]
    if first.get("is_turn"):
        (folder / f"{number}.jsonl").write_text("\n".join(map(json.dumps, item["utterances"])), "utf-8")
    else:
        head = f"# {item['header']}" if "header" in item else f"---\ndate: {first['time']}\n---"
        (folder / f"{number}.md").write_text(f"{head}\n\n{first['text']}\n", "utf-8")


def stored_claims(items: list[Item]) -> list[Item]:
    """What a user gets: the claims of real passages, after the gates."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        for number, item in enumerate(items):
            write_file(folder, number, item)
        command = [str(PROGRAM), "--store", f"{scratch}/store", "--set", "embedding.provider=none"]
        subprocess.run([*command, "ingest", folder, "--through", "claims"], check=True, capture_output=True)
        lines = subprocess.check_output([*command, "export", "claims"]).splitlines()
    distinct = {claim["text"]: claim for claim in map(json.loads, lines)}
    return [distinct[text] for text in sorted(distinct)]


def print_sample(name: str, items: list[Item], size: int, seed: int) -> None:
    claims = stored_claims(items)
    print(f"# {name}: {len(claims)} distinct claims")
    for number, claim in enumerate(random.Random(seed).sample(claims, min(size, len(claims))), 1):
        bounds = (claim["valid_from"] or "", claim["valid_to"] or "")
        print(f"{number}. {claim['text']}" + (f" [{'..'.join(bounds)}]" if any(bounds) else ""))
        for span in claim["spans"]:
            if (quote := " ".join(span["text"].split())) != claim["text"]:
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
