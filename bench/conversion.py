"""Compares Recount's conversion speed with MarkItDown, pdf-inspector and Kreuzberg, on one core.

Run it with the Python of the environment that `make converter-peers` creates.
"""

import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DRIVER = Path(__file__).resolve().parent.parent / "build/bin/convert_files"
# The formats that both Recount and MarkItDown convert. MarkItDown only copies JSON and EML.
TYPES = "pdf,html,docx,pptx,xlsx,xls,epub,msg,csv,ipynb"

Convert = Callable[[Path], str]


@dataclass
class Result:
    cpu_seconds: float
    markdown: str
    error: str | None = None


Results = dict[Path, Result]


def type_of(file: Path) -> str:
    return file.suffix[1:].lower()


def documents_in(source: Path, types: str = TYPES) -> list[Path]:
    files = sorted(file for file in source.rglob("*") if type_of(file) in types.split(",") and file.is_file())
    if not files:
        raise SystemExit(f"{source} holds no file of the types {types}.")
    return files


def smallest_of_each_type(files: list[Path]) -> list[Path]:
    return list({type_of(file): file for file in sorted(files, key=os.path.getsize, reverse=True)}.values())


def open_peers() -> dict[str, Convert]:
    # Imported only now that the process has one core, because they size their thread pools on loading.
    import kreuzberg
    import markitdown
    import pdf_inspector

    reader = markitdown.MarkItDown()
    config = kreuzberg.ExtractionConfig(use_cache=False, disable_ocr=True, output_format="markdown")
    return {
        "MarkItDown": lambda file: reader.convert(file).markdown,
        "pdf-inspector": lambda file: pdf_inspector.process_pdf(str(file)).markdown or "",
        "Kreuzberg": lambda file: kreuzberg.extract_file_sync(file, config=config).content,
    }


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def run_peer(convert: Convert, file: Path) -> Result:
    start = cpu_seconds()
    try:
        markdown, error = convert(file), None
    except Exception as failure:
        markdown, error = "", repr(failure)
    return Result(cpu_seconds() - start, markdown, error)


def run_ours(files: list[Path]) -> list[Result]:
    return [Result(**json.loads(line)) for line in subprocess.check_output([DRIVER, *files]).splitlines()]


def measure(files: list[Path]) -> dict[str, Results]:
    """Each side first converts the smallest file of each type, which starts and loads what it needs."""
    warm_up = smallest_of_each_type(files)
    results = {"Recount": dict(zip(warm_up + files, run_ours(warm_up + files), strict=True))}
    for name, convert in open_peers().items():
        suited = [file for file in warm_up + files if name != "pdf-inspector" or type_of(file) == "pdf"]
        results[name] = {file: run_peer(convert, file) for file in suited}
    return results


def cell(theirs: Results, ours: Results, files: list[Path]) -> str:
    """A peer's time and its ratio to Recount's, over the files that both converted."""
    both = [file for file in files if file in theirs and not theirs[file].error and not ours[file].error]
    if not both:
        return ""
    seconds = sum(theirs[file].cpu_seconds for file in both)
    ratio = seconds / sum(ours[file].cpu_seconds for file in both)
    share = "" if len(both) == len(files) else f", {len(both)} files"
    return f"{seconds * 1000:,.1f} ({ratio:.1f}×{share})"


def report(results: dict[str, Results], files: list[Path], types: list[str]) -> None:
    ours, *peers = results.values()
    print("CPU milliseconds, and for each peer the multiple of Recount's\n")
    print("| Type | Files |", " | ".join(results), "|")
    print("|---" + "|--:" * (len(results) + 1) + "|")
    groups = {name.upper(): [file for file in files if type_of(file) == name] for name in types}
    for name, group in (groups | {"All": files}).items():
        if group:
            milliseconds = sum(ours[file].cpu_seconds for file in group) * 1000
            cells = " | ".join(cell(peer, ours, group) for peer in peers)
            print(f"| {name} | {len(group)} | {milliseconds:,.1f} | {cells} |")
    for name, side in results.items():
        for file, result in side.items():
            if result.error:
                print(f"\n{name} failed on {file.name}: {result.error[:200]}")


def save(results: dict[str, Results], source: Path, folder: Path) -> None:
    for name, side in results.items():
        for file, result in side.items():
            target = folder / name / f"{file.relative_to(source)}.md"
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(result.markdown, encoding="utf-8", errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of documents")
    parser.add_argument("--types", default=TYPES, help="the extensions to convert (default: %(default)s)")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each side's Markdown there")
    options = parser.parse_args()
    types = options.types.lower().split(",")
    files = documents_in(options.source, options.types.lower())

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    results = measure(files)
    report(results, files, types)
    if options.save:
        save(results, options.source, options.save)


if __name__ == "__main__":
    main()
