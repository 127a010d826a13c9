#!/usr/bin/env python3
"""Builds and runs libFuzzer targets. `make fuzz` sets up the tools and then runs this.

A target is the NAME of a `fuzz/NAME_fuzz.cpp`, or else a file extension, whose converter is then fuzzed.
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/fuzz"
EXTENSIONS = "md txt py html jsonl eml mbox msg ics csv json xml rss ipynb srt vtt docx xls rtf fodt"
MAX_SEED_BYTES = 256 * 1024
PACKAGE_SUFFIXES = {".docx", ".pptx", ".ppsx", ".xlsx", ".xlsm", ".odt", ".ods", ".odp", ".epub"}
UNREAD_MEMBERS = re.compile(r"(?i)theme|settings|font|thumb|media|pictures|embed|layout([3-9]|1\d)|/$")
MAX_INPUT_BYTES = {"rules": 3200}  # For the rest, libFuzzer goes by the seeds.
SHOWN_LINES = 40


def own_targets() -> list[str]:
    return sorted(file.stem.removesuffix("_fuzz") for file in (ROOT / "fuzz").glob("*_fuzz.cpp"))


def program_for(target: str) -> str:
    return f"{target if target in own_targets() else 'convert'}_fuzz"


def unpacked(document: Path) -> bytes:
    """A zipped document as `fuzz/package_fuzz.cpp` takes it, without the members that hold no text."""
    with zipfile.ZipFile(document) as package:
        names = [name for name in package.namelist() if not UNREAD_MEMBERS.search(name)]
        return b"".join(b"\f" + name.encode() + b"\n" + package.read(name) for name in names)


def add_packages(corpus: Path, folders: list[Path]) -> None:
    documents = (file for folder in folders for file in folder.rglob("*") if file.suffix in PACKAGE_SUFFIXES)
    for number, document in enumerate(documents):
        with contextlib.suppress(Exception):  # The tests damage some on purpose, in every way.
            if len(seed := unpacked(document)) <= MAX_SEED_BYTES:
                (corpus / f"seed-{number}").write_bytes(seed)


def bundles(folder: Path) -> Iterator[bytes]:
    """Each largest folder that is small enough, as `fuzz/exports_fuzz.cpp` takes it."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    if sum(file.stat().st_size for file in files) <= MAX_SEED_BYTES:
        names = (os.fsencode(file.relative_to(folder)) for file in files)
        yield b"".join(
            b"@@ %s\n%s\n" % (name, file.read_bytes()) for name, file in zip(names, files, strict=True)
        )
        return
    for inner in folder.iterdir():
        if inner.is_dir() and not inner.is_symlink() and not (inner / "catalog.sqlite").exists():
            yield from bundles(inner)


def add_exports(corpus: Path, folders: list[Path]) -> None:
    seeds = {seed for folder in folders for seed in bundles(folder)}
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)


def gather_corpus(target: str, folders: list[Path]) -> Path:
    """What earlier runs found stays, and each file with the target's name as its extension is added."""
    corpus = BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    pattern = "*.md" if target == "rules" else f"*.{target}"
    seeds = (file for folder in folders for file in folder.rglob(pattern))
    for number, seed in enumerate(seeds):
        if seed.is_file() and seed.stat().st_size <= MAX_SEED_BYTES:
            shutil.copyfile(seed, corpus / f"seed-{number}")
    if target == "package":
        add_packages(corpus, folders)
    if target == "exports":
        add_exports(corpus, folders)
    return corpus


def fuzz(target: str, seconds: int, folders: list[Path]) -> bool:
    findings = BUILD / "findings"
    findings.mkdir(exist_ok=True)
    command = [
        str(BUILD / "bin" / program_for(target)),
        f"-max_total_time={seconds}",
        "-timeout=10",
        f"-max_len={MAX_INPUT_BYTES.get(target, 0)}",
        "-print_funcs=0",
        f"-artifact_prefix={findings}/{target}-",
        str(gather_corpus(target, folders)),
    ]
    variables = os.environ | {"RECOUNT_FUZZ_EXTENSION": target, "ASAN_OPTIONS": "allow_addr2line=1"}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, errors="replace")
    (BUILD / f"{target}.log").write_text(done.stderr)
    report = [line for line in done.stderr.splitlines() if not line.startswith(("#", "INFO", '"'))]
    if done.returncode == 0:
        print(f"{target}: no finding. {report[-1]}", flush=True)
    else:
        print(
            f"{target}: FOUND A FAULT; see {BUILD}/{target}.log", *report[:SHOWN_LINES], report[-1], sep="\n"
        )
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="default: all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--seeds", nargs="*", type=Path, default=[], help="more folders of sample files")
    arguments = parser.parse_args()
    targets = arguments.targets or [
        *EXTENSIONS.split(),
        *(name for name in own_targets() if name != "convert"),
    ]
    build = ["cmake", "--build", "--preset", "fuzz", "--target", *{program_for(target) for target in targets}]
    if subprocess.run(build, cwd=ROOT).returncode != 0:
        return 1
    folders = [ROOT / "tests/fixtures", ROOT / "examples", ROOT / "build/test-files", *arguments.seeds]
    passed = [fuzz(target, arguments.seconds, folders) for target in targets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
