"""Measures name matching on labelled pairs: `bench/names.py cases.csv`, from OpenSanctions' nomenklatura.

A pair counts as matched if the one name nominates the other and the two are alike, so that Recount would join
them or propose to. The rules were written with only the first half in view.
"""

import argparse
import csv
import subprocess
import zlib
from pathlib import Path

DRIVER = Path(__file__).parent.parent / "build/bin/compare_names"

Case = dict[str, str]


def half_of(case: Case) -> int:
    return zlib.crc32(f"{case['name1']}|{case['name2']}".encode()) % 2


def report(label: str, cases: list[Case], grades: set[str]) -> None:
    matched = [case for case in cases if case["grade"] in grades]
    right = sum(case["is_match"] == "true" for case in matched)
    wanted = sum(case["is_match"] == "true" for case in cases)
    print(
        f"{label:<28}{len(cases):>5} pairs  precision {right / len(matched):.3f}  recall {right / wanted:.3f}"
        f"  F1 {2 * right / (len(matched) + wanted):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the first half's")
    options = parser.parse_args()
    with options.cases.open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file))
    pairs = "".join(f"{case['name1']}\t{case['name2']}\n" for case in cases)
    grades = subprocess.run(
        [DRIVER], input=pairs, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout
    for case, grade in zip(cases, grades.split(), strict=True):
        case["grade"] = grade

    alike = {"similar", "close"}
    tuning = [case for case in cases if half_of(case) == 0]
    for case in tuning if options.errors else []:
        if (case["grade"] in alike) != (case["is_match"] == "true"):
            print(case["grade"], case["name1"], case["name2"], sep="\t")
    report("first half", tuning, alike)
    report("held-out half", [case for case in cases if half_of(case) == 1], alike)
    report("all", cases, alike)
    report("not synthetic", [case for case in cases if not case["case_group"].startswith("synth")], alike)
    report("all, joinable by context", cases, {"close"})


if __name__ == "__main__":
    main()
