"""Ingests a generated multi-part Google Takeout at two sizes, and compares time and memory.

Of each 5 GB, 1.1 GB is a JSON array of activity, 1.1 GB a mailbox, and the rest photos.
"""

import argparse
import json
import os
import random
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count
from pathlib import Path

from ingesting import COLUMNS, measure

PART = "takeout-20260314T091500Z"
START = datetime(2026, 3, 1, tzinfo=UTC)


class Prose:
    """Invented words, as unevenly frequent as a language's."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
        words = ["".join(self.random.choices(syllables, k=self.random.randint(1, 4))) for _ in range(50_000)]
        weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
        self.sentences = [
            " ".join(self.random.choices(words, cum_weights=weights, k=12)).capitalize() + "."
            for _ in range(200_000)
        ]

    def __call__(self, sentences: int) -> str:
        return " ".join(self.random.choices(self.sentences, k=sentences))


def up_to(size: float, pieces: Iterable[str]) -> Iterator[bytes]:
    for piece in pieces:
        yield piece.encode()
        if (size := size - len(piece)) <= 0:
            return


def history(size: float, prose: Prose) -> Iterator[bytes]:
    def entry(n: int) -> str:
        place = {"name": "At this general area", "url": "https://www.google.com/maps/@?api=1" + "&x=1" * 120}
        record = {
            "header": "YouTube",
            "title": f"Watched {prose(1)}",
            "titleUrl": f"https://www.youtube.com/watch?v={n:011}",
            "time": (START - timedelta(minutes=5 * n)).isoformat(),
            "products": ["YouTube"],
            "locationInfos": [place],
        }
        return ("," if n else "[") + json.dumps(record, indent=2)

    yield from up_to(size, map(entry, count()))
    yield b"]"


def mailbox(size: float, prose: Prose) -> Iterator[bytes]:
    def message(n: int) -> str:
        body = "\r\n\r\n".join(prose(6) for _ in range(20))
        return (
            f"From {n}@xxx {START - timedelta(hours=n):%a %b %d %H:%M:%S +0000 %Y}\r\n"
            f"X-Gmail-Labels: {'Sent' if n % 3 == 0 else 'Inbox'}\r\nMessage-ID: <{n}@example.org>\r\n"
            f"From: p{n % 500}@example.org\r\nSubject: {prose(1)}\r\n\r\n{body}\r\n\r\n"
        )

    return up_to(size, map(message, count()))


def add_member(archive: zipfile.ZipFile, name: str, pieces: Iterable[bytes]) -> None:
    with archive.open(f"Takeout/{name}", "w", force_zip64=True) as member:
        for piece in pieces:
            member.write(piece)


def generate(folder: Path, size: float, prose: Prose) -> None:
    folder.mkdir()
    with zipfile.ZipFile(folder / f"{PART}-001.zip", "w") as archive:
        add_member(archive, "My Activity/YouTube/MyActivity.json", history(0.22 * size, prose))
    with zipfile.ZipFile(folder / f"{PART}-002.zip", "w") as archive:
        add_member(archive, "Mail/All mail Including Spam and Trash.mbox", mailbox(0.22 * size, prose))
    # The sidecars are in one part, and their photos in another.
    photo = folder / "photo"
    photo.write_bytes(b"\xff\xd8\xff" + os.urandom(2_000_000))
    with (
        zipfile.ZipFile(folder / f"{PART}-003.zip", "w") as sidecars,
        tarfile.open(folder / f"{PART}-004.tgz", "w:gz", compresslevel=0) as photos,
    ):
        for n in range(int(0.56 * size / 2_000_000)):
            name = f"Takeout/Google Photos/Album {n // 100}/{n}.jpg"
            photos.add(photo, name)
            taken = {"timestamp": str(1_700_000_000 + n)}
            sidecars.writestr(
                f"{name}.json",
                json.dumps({"title": f"{n}.jpg", "description": prose(1), "photoTakenTime": taken}),
            )
    photo.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--gigabytes", type=float, default=5, help="of the larger export; it needs twice that on disk"
    )
    size = parser.parse_args().gigabytes * 1e9
    prose = Prose()
    runs = []
    print(f"| Export {COLUMNS}\n|---|--:|--:|--:|--:|")
    for share in (0.1, 1):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / "in"
            generate(folder, share * size, prose)
            gigabytes = sum(file.stat().st_size for file in folder.iterdir()) / 1e9
            runs.append(measure(folder, prose(1)))
        print(f"| {gigabytes:.1f} GB {runs[-1].cells()}", flush=True)
    print(f"Ten times the input takes {runs[1].cpu_seconds / runs[0].cpu_seconds:.1f} times the CPU time.")


if __name__ == "__main__":
    main()
