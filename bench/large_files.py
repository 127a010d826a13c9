"""Ingests a generated CSV file, and a PDF made of copies of the one given, and shows their cost."""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ingesting import COLUMNS, measure
from takeout import Prose, up_to

CSV_BYTES = 200e6


def rows(prose: Prose) -> Iterator[str]:
    yield "order,date,customer,amount,note\n"
    for n in count():
        yield f'{n},2024-{n % 12 + 1:02}-{n % 28 + 1:02},c{n % 50_000},{n % 9973 / 100},"{prose(1)}"\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("copies", type=int, help="how many, joined by Poppler's pdfunite")
    parser.add_argument("word", help="one that the PDF has, to check the store by")
    arguments = parser.parse_args()
    prose = Prose()
    print(f"| File | Size {COLUMNS}\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        table, book = Path(scratch) / "orders.csv", Path(scratch) / "book.pdf"
        with table.open("wb") as file:
            file.writelines(up_to(CSV_BYTES, rows(prose)))
        # It can print thousands of harmless warnings.
        unite = ["pdfunite", *[arguments.pdf] * arguments.copies, book]
        subprocess.run(unite, check=True, stderr=subprocess.DEVNULL)
        for name, path, query in (("CSV", table, prose(1)), ("PDF", book, arguments.word)):
            print(f"| {name} | {path.stat().st_size / 1e6:.0f} MB {measure(path, query).cells()}", flush=True)


if __name__ == "__main__":
    main()
