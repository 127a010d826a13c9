"""Reading what `recount export` wrote into a folder."""

import json
import re
from pathlib import Path

RECORD = ".recount-export"


def files_in(folder):
    """{path: bytes}, the record included."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def all_bytes(folder):
    """Every name and every byte, in lower case."""
    return "\n".join(f"{path}\n{data.decode()}" for path, data in files_in(folder).items()).lower()


def identities(folder):
    """What changes when a file is written again, even with the same bytes."""
    return {
        path: ((folder / path).stat().st_ino, (folder / path).stat().st_mtime_ns) for path in files_in(folder)
    }


def page(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def front_matter(path):
    """The values outside `metadata`. Each must be JSON on one line, which YAML reads the same."""
    lines = path.read_text().split("\n")
    fields = [line.split(": ", 1) for line in lines[1 : lines.index("---", 1)] if line != "metadata:"]
    return {key: json.loads(value) for key, value in fields if not key.startswith("  ")}


def targets_of(folder, path):
    """Where the links of one of our own pages lead."""
    text = re.sub(r"\\.", "", path.read_text().split("\n---\n", 1)[1])
    relative = [(path.parent / target).resolve() for target in re.findall(r"\]\(([^)]*)\)", text)]
    return relative + [folder / f"{target}.md" for target in re.findall(r"\[\[([^]|]*)", text)]


def assert_linked(folder):
    """Every link leads to a page, and every page can be reached from the first."""
    seen, waiting = set(), [folder / "index.md"]
    while waiting:
        path = Path(waiting.pop())
        if path not in seen:
            assert path.is_file(), path
            seen.add(path)
            if not path.is_relative_to(folder / "documents"):
                waiting += targets_of(folder, path)
    assert seen == set(folder.rglob("*.md"))
