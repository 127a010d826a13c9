#!/usr/bin/env python3
"""Checks C++ with clang-format and clang-tidy, Python with ruff and mypy, and web/ with its own tools.

GitHub's workflows are checked with actionlint.

`make lint` installs the tools and then runs this. A C++ file that has passed clang-tidy, in any checkout,
is not checked again until it, a project header that it includes, its flags or the tools change.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tidy import Tidy

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "recount"
ENV = Path(os.environ.get("RECOUNT_ENV") or CACHE / "env")
TOOLS = Path(os.environ.get("RECOUNT_LINT_ENV") or CACHE / "lint") / "bin"
CODE_FOLDERS = ("include", "src", "tests", "bench", "fuzz", "tools", ".github")
WEB = ROOT / "web"
WORKFLOWS = ROOT / ".github/workflows"


def files_under(paths: Sequence[Path]) -> list[Path]:
    found = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    resolved = {file.resolve() for file in found}
    return sorted(
        file for file in resolved if file.suffix in (".cpp", ".hpp", ".py") or file.parent == WORKFLOWS
    )


def run(tool: str, options: Sequence[str], files: Sequence[Path]) -> bool:
    return not files or subprocess.run([TOOLS / tool, *options, *files], cwd=ROOT).returncode == 0


def run_web(*command: str) -> bool:
    return subprocess.run([ROOT / "tools/web.sh", *command]).returncode == 0


def check_web(reformats: bool) -> dict[str, bool]:
    if reformats:
        return {"prettier": run_web("prettier", "--log-level", "warn", "--write", ".")}
    return {
        "prettier": run_web("prettier", "--log-level", "warn", "--check", "."),
        "tsc": run_web("tsc"),
        "eslint": run_web("eslint", "--max-warnings", "0", "."),
    }


def reformat(cpp: list[Path], python: list[Path]) -> dict[str, bool]:
    return {
        "clang-format": run("clang-format", ["-i"], cpp),
        "ruff": run("ruff", ["check", "--quiet", "--fix-only", "--select", "I"], python),
        "ruff format": run("ruff", ["format", "--quiet"], python),
    }


def check(cpp: list[Path], python: list[Path], jobs: int) -> dict[str, bool]:
    typed = [file for file in python if not file.is_relative_to(ROOT / "tests")]
    return {
        "clang-format": run("clang-format", ["--dry-run", "--Werror"], cpp),
        "ruff": run("ruff", ["check", "--quiet"], python),
        "ruff format": run("ruff", ["format", "--quiet", "--check"], python),
        "mypy": run("mypy", ["--no-error-summary"], typed),
        "clang-tidy": not cpp or Tidy(ROOT, ENV, TOOLS / "clang-tidy", CACHE / "tidy").check(cpp, jobs),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: the whole project)")
    parser.add_argument("--format", action="store_true", help="reformat the files instead of checking them")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="files at once")
    arguments = parser.parse_args()
    if not (TOOLS / "clang-tidy").exists():
        parser.error(f"the tools are not in {TOOLS}; `make lint` installs them")
    if missing := [path for path in arguments.paths if not path.exists()]:
        parser.error(f"{missing[0]} does not exist")

    paths = arguments.paths or [ROOT / folder for folder in CODE_FOLDERS]
    files = files_under([path for path in paths if not path.resolve().is_relative_to(WEB)])
    cpp = [file for file in files if file.suffix in (".cpp", ".hpp")]
    python = [file for file in files if file.suffix == ".py"]
    results = reformat(cpp, python) if arguments.format else check(cpp, python, arguments.jobs)
    if not arguments.format:
        results["actionlint"] = run("actionlint", [], [file for file in files if file.parent == WORKFLOWS])
    has_web = not arguments.paths or any(path.resolve().is_relative_to(WEB) for path in arguments.paths)
    if has_web:
        results |= check_web(arguments.format)
    if failed := [tool for tool, passed in results.items() if not passed]:
        print(f"Lint failed: {', '.join(failed)}. `make format` mends layout.")
        return 1
    print(
        f"{'Formatted' if arguments.format else 'No findings in'} {len(files)} files{' and web/' * has_web}."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
