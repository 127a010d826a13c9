"""Samples the built-in rules' facts for judging, and measures their recall and speed.

Usage: facts.py sample|recall|speed --chats LOCOMO_JSON --articles REDOCRED_JSON [--skip ARTICLES]
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from claims import chats, untokenized

Row = dict[str, Any]
Triple = tuple[int, str, int]
PROGRAMS = Path(__file__).parent.parent / "build/bin"

# The Wikidata properties that each predicate should cover. One with "-" has its ends the other way round.
PROPERTIES = {
    "works_for": "P108",
    "member_of": "P463 P102 P54 P241",
    "founded": "-P112",
    "authored": "-P50 -P58 -P676",
    "created": "-P170 -P57 -P86 -P162 -P175 -P176 -P178 -P272",
    "married_to": "P26",
    "parent_of": "P40 -P22 -P25",
    "studied_at": "P69",
    "lives_in": "P551",
    "located_in": "P131 P17 P30 P159 P276 P706 -P150",
    "part_of": "P361 P749 -P527 -P355",
    "participated_in": "P1344 P607 -P710",
    "won": "P166",
    "owns": "-P127",
}
PREDICATE_OF = {code: predicate for predicate, codes in PROPERTIES.items() for code in codes.split()}


class Store:
    """A store of the given files, with facts by the rules."""

    def __init__(self, folder: Path, files: dict[str, str]) -> None:
        self.path = folder / "store"
        (folder / "in").mkdir(parents=True)
        for name, text in files.items():
            (folder / "in" / name).write_text(text, encoding="utf-8")
        self.rows(
            "ingest", str(folder / "in"), "--through", "facts", "--set", "embedding.provider=none", "--json"
        )

    def rows(self, *arguments: str) -> list[Row]:
        command = [str(PROGRAMS / "recount"), *arguments, "--store", str(self.path)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return [json.loads(line) for line in output.splitlines()]

    def claims_for(self, fact: Row) -> list[Row]:
        return [evidence["claim"] for evidence in self.rows("why", fact["id"], "--json")[0]["evidence"]]


def chat_files(file: Path) -> dict[str, str]:
    """One file for each pair of speakers."""
    files: dict[str, str] = {}
    name = ""
    for item in chats(file):
        speakers = sorted({turn["speaker"] for turn in item["utterances"]})
        name = "-".join(speakers) + ".jsonl" if len(speakers) > 1 else name
        lines = (
            json.dumps({key: turn[key] for key in ("speaker", "time", "text")}) for turn in item["utterances"]
        )
        files[name] = files.get(name, "") + "".join(line + "\n" for line in lines)
    return files


def article_files(pages: list[Row]) -> dict[str, str]:
    return {
        f"page-{index}.md": f"# {page['title']}\n\n{untokenized(page['sents'])}\n"
        for index, page in enumerate(pages)
    }


def print_sample(name: str, store: Store, size: int, seed: int) -> None:
    facts = sorted(
        store.rows("export", "facts"), key=lambda fact: (fact["statement"], fact["valid_from"] or "")
    )
    print(
        f"# {name}: {len(facts)} facts, {sum(fact['kind'] == 'relation' for fact in facts)} of them relations"
    )
    for number, fact in enumerate(random.Random(seed).sample(facts, min(size, len(facts))), 1):
        window = f"{fact['valid_from'] or ''}..{fact['valid_to'] or ''}"
        print(f"{number}. {fact['statement']} [{window}, {fact['holds']}]")
        print(f"    < {' '.join(store.claims_for(fact)[0]['spans'][0]['text'].split())}")


def plain(name: str) -> str:
    return re.sub(r"^the |\W", "", name.casefold())


def triple(head: int, predicate: str, tail: int) -> Triple:
    return (
        (min(head, tail), predicate, max(head, tail))
        if predicate == "married_to"
        else (head, predicate, tail)
    )


def labels_of(page: Row) -> set[Triple]:
    found = set()
    for label in page["labels"]:
        if predicate := PREDICATE_OF.get(label["r"]):
            found.add(triple(label["h"], predicate, label["t"]))
        elif predicate := PREDICATE_OF.get("-" + label["r"]):
            found.add(triple(label["t"], predicate, label["h"]))
    return found


def found_in(store: Store, pages: list[Row]) -> list[set[Triple]]:
    """A fact counts only for a page that supports it, and by the exact names of its labelled mentions."""
    found: list[set[Triple]] = [set() for _ in pages]
    for fact in store.rows("export", "facts"):
        for claim in store.claims_for(fact) if fact["predicate"] in PROPERTIES else []:
            index = int(Path(claim["source"]).stem.removeprefix("page-"))
            entities = {
                plain(one["name"]): key
                for key, mentions in enumerate(pages[index]["vertexSet"])
                for one in mentions
            }
            head, tail = (entities.get(plain(fact[end]["name"]), -1) for end in ("subject", "object"))
            found[index].add(triple(head, fact["predicate"], tail))
    return found


def print_recall(store: Store, pages: list[Row]) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for page, found in zip(pages, found_in(store, pages), strict=True):
        sentences = [{one["sent_id"] for one in mentions} for mentions in page["vertexSet"]]
        for label in labels_of(page):
            head, predicate, tail = label
            for row in (
                predicate,
                "all",
                *(["in one sentence"] if sentences[head] & sentences[tail] else []),
            ):
                counts[row, "labels"] += 1
                counts[row, "found"] += label in found
    for row in (*PROPERTIES, "all", "in one sentence"):
        hits, labels = counts[row, "found"], counts[row, "labels"]
        print(f"{row}: {hits} of {labels}, {hits / max(labels, 1):.1%}")


def print_speed(name: str, store: Store) -> None:
    claims = [
        {"claim": row["text"], "speaker": row["speaker"] or ""} for row in store.rows("export", "claims")
    ] * 50
    file = store.path.parent / "claims.json"
    file.write_text(json.dumps(claims), encoding="utf-8")
    timed = json.loads(
        subprocess.run([PROGRAMS / "read_facts", "speed", file], check=True, stdout=subprocess.PIPE).stdout
    )
    rate, ratio = len(claims) / timed["seconds"], timed["seconds"] / timed["dates_seconds"]
    print(f"{name}: {rate:,.0f} claims per CPU second, {ratio:.1f} times as long as finding their dates")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("sample", "recall", "speed"))
    parser.add_argument("--chats", type=Path, required=True)
    parser.add_argument("--articles", type=Path, required=True)
    parser.add_argument(
        "--skip", type=int, default=250, help="the first articles, on which the rules were tuned"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=200)
    options = parser.parse_args()
    pages = json.loads(options.articles.read_text(encoding="utf-8"))[options.skip :]
    with tempfile.TemporaryDirectory() as folder:
        articles = Store(Path(folder, "articles"), article_files(pages))
        if options.mode == "recall":
            print_recall(articles, pages)
            return
        for name, store in (
            ("chats", Store(Path(folder, "chats"), chat_files(options.chats))),
            ("articles", articles),
        ):
            if options.mode == "sample":
                print_sample(name, store, options.size // 2, options.seed)
            else:
                print_speed(name, store)


if __name__ == "__main__":
    main()
