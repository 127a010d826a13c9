"""The share of Recognizers-Text's English date and date-range cases that the resolver gets right.

Usage: dates.py FOLDER [--misses]    FOLDER holds DateTimeModel.json, at any depth.
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from extracting import run

Row = dict[str, Any]
VERDICTS = (
    "same days",
    "same but for the end's convention",
    "holds their day",
    "unresolved",
    "other days",
    "not found",
)


@dataclass
class Case:
    text: str
    time: str
    result: Row

    def readings(self) -> list[tuple[str, Row]]:
        """Where the library gives a past and a future reading, each must follow from that tense."""
        values = (self.result.get("Resolution") or {}).get("values") or [{}]
        return [("past", values[0]), ("future", values[1])] if len(values) == 2 else [("", values[0])]


def read_cases(folder: Path) -> list[Case]:
    specs = json.loads(next(folder.rglob("DateTimeModel.json")).read_text(encoding="utf-8-sig"))
    return [
        Case(spec["Input"], spec.get("Context", {}).get("ReferenceDateTime", "")[:19], result)
        for spec in specs
        for result in spec["Results"]
        if result.get("TypeName") in ("datetimeV2.date", "datetimeV2.daterange")
    ]


def moved(day: str, days: int) -> str:
    return (date.fromisoformat(day[:10]) + timedelta(days)).isoformat() if day else ""


def judge(found: Row | None, value: Row) -> str:
    start, end = (str(value.get(key, value.get("value", ""))) for key in ("start", "end"))
    ours = (found["from"][:10], found["to"][:10]) if found else ("", "")
    if start in ("", "not resolved") and end in ("", "not resolved"):
        return "other days" if any(ours) else "same days"
    if not found or not any(ours):
        return "unresolved" if found else "not found"
    # The library's end is the day after a whole period, but the last day itself where the text names it.
    if ours == (start, end) or ("value" not in value and ours == (start, moved(end, -1))):
        return "same days"
    if "value" in value:
        return "holds their day" if all(ours) and ours[0] <= start <= ours[1] else "other days"
    # It ends "from March to May" as May begins, and starts "after 2016" a day later than we do.
    last_unit = {"month": 7, "quarter": 4, "year": 4}.get(found["precision"], 10)
    same_end = ours[0] == start and ours[1][:last_unit] == end[:last_unit] and end.endswith("-01")
    same_start = not end and (moved(ours[0], 1), ours[1]) == (start, "")
    return VERDICTS[1] if same_end or same_start else "other days"


def overlapping(case: Case, found: list[Row]) -> Row | None:
    start = len(case.text[: case.result["Start"]].encode())
    end = len(case.text[: case.result["End"] + 1].encode())
    return max(
        (row for row in found if row["start"] < end and row["end"] > start),
        key=lambda row: min(row["end"], end) - max(row["start"], start),
        default=None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    cases = read_cases(options.folder)
    items = [{"text": c.text, "time": c.time, "tense": tense} for c in cases for tense, _ in c.readings()]
    answers = iter(run("dates", items))
    counts: Counter[str] = Counter()
    for case in cases:
        pairs = [(overlapping(case, next(answers)), value) for _, value in case.readings()]
        found, value = max(pairs, key=lambda pair: VERDICTS.index(judge(*pair)))
        verdict = judge(found, value)
        counts[verdict] += 1
        if options.misses and verdict in VERDICTS[3:]:
            theirs = value.get("value") or f"{value.get('start', '')}..{value.get('end', '')}"
            print(verdict, case.text, case.time[:10], theirs, found["wording"] if found else "", sep=" | ")
    for verdict in VERDICTS:
        print(f"{counts[verdict]:4} of {len(cases)}  {counts[verdict] / len(cases):6.1%}  {verdict}")


if __name__ == "__main__":
    main()
