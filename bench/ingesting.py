"""Measures one ingest to a searchable store. It reads /proc, so it needs Linux."""

import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build/bin/recount"
COLUMNS = "| Text indexed | Documents | CPU time | Peak memory |"


@dataclass
class Run:
    text_bytes: int
    documents: int
    cpu_seconds: float
    peak_bytes: int

    def cells(self) -> str:
        return (
            f"| {self.text_bytes / 1e6:,.1f} MB | {self.documents:,} "
            f"| {self.cpu_seconds:.1f} s | {self.peak_bytes / 1e6:.0f} MB |"
        )


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    """Of a process and its workers. `getrusage` would give only the largest of them."""
    with suppress(FileNotFoundError, ProcessLookupError):
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(peak[1]) * 1024
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                note_peaks(int(child), peaks)


def measure(source: Path, query: str) -> Run:
    """The store is made beside the source, and must find the query."""
    with tempfile.TemporaryDirectory(dir=source.parent) as scratch:
        store = Path(scratch) / "store"
        command = [str(PROGRAM), "--store", str(store), "--set", "embedding.provider=none", "--json"]
        answer = Path(scratch) / "answer.json"
        peaks: dict[int, int] = {}
        before = os.times()
        with answer.open("w") as output:
            ingest = subprocess.Popen([*command, "ingest", str(source), "--through", "index"], stdout=output)
            while ingest.poll() is None:
                note_peaks(ingest.pid, peaks)
                time.sleep(0.01)
        after = os.times()
        if ingest.returncode != 0:
            raise SystemExit(f"The ingest failed: {answer.read_text()}")
        if not json.loads(subprocess.check_output([*command, "search", query]))["results"]:
            raise SystemExit("The store finds nothing.")
        with closing(sqlite3.connect(store / "catalog.sqlite")) as catalog:
            (text_bytes,) = catalog.execute("SELECT sum(size) FROM parts WHERE live").fetchone()
        return Run(
            text_bytes,
            json.loads(answer.read_text())["documents"]["new"],
            after.children_user + after.children_system - before.children_user - before.children_system,
            sum(peaks.values()),
        )
