"""Asks a server of 100,000 passages 50 keyword searches a second, alone and then during an ingest."""

import argparse
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

PROGRAM = Path(__file__).resolve().parent.parent / "build/bin/recount"
PASSAGES_PER_FILE = 100
WORDS_PER_PASSAGE = 80
ADDED_FILES = 200
CLIENTS = 16
# A server that keeps up has answered the last search this soon after it was due.
GRACE_SECONDS = 1


class Prose:
    """Invented words, as frequent as Zipf's law makes them."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        syllables = [first + second for first in "bdfgklmnprtvz" for second in "aiou"]
        self.vocabulary = ["".join(self.random.choices(syllables, k=3)) for _ in range(50_000)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, 50_001)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def write(self, folder: Path, files: int) -> Path:
        folder.mkdir()
        for number in range(files):
            sections = (
                f"## {self.words(2)} {place}\n\n{self.words(WORDS_PER_PASSAGE)}.\n\n"
                for place in range(PASSAGES_PER_FILE)
            )
            (folder / f"{number}.md").write_text("".join(sections))
        return folder


def search_at(due: float, port: int, query: str) -> float | None:
    """Seconds from when it was due, so that waiting for a turn counts. None for an error or no result."""
    time.sleep(max(0, due - time.monotonic()))
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("POST", "/v1/search", json.dumps({"query": query, "by": "keyword"}))
        reply = connection.getresponse()
        return time.monotonic() - due if json.loads(reply.read()).get("results") else None
    except (OSError, HTTPException):
        return None
    finally:
        connection.close()


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(name: str, pid: int, port: int, queries: list[str], rate: int) -> bool:
    """Prints a row, and says whether the server kept up."""
    start, cpu_before = time.monotonic(), cpu_seconds(pid)
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = list(pool.map(lambda n: search_at(start + n / rate, port, queries[n]), range(len(queries))))
    took = time.monotonic() - start
    cpu = (cpu_seconds(pid) - cpu_before) / len(queries) * 1000
    answered = sorted(seconds for seconds in times if seconds is not None) or [float("nan")]
    median, tail, worst = (answered[int(share * (len(answered) - 1))] * 1000 for share in (0.5, 0.99, 1))
    print(
        f"| {name} | {len(times) / took:.1f} | {times.count(None)} | {median:.0f} ms | {tail:.0f} ms "
        f"| {worst:.0f} ms | {cpu:.0f} ms | {os.getloadavg()[0]:.1f} |",
        flush=True,
    )
    return None not in times and took < len(queries) / rate + GRACE_SECONDS


def keep_ingesting(recount: list[str], folder: Path, grows: bool, stop: threading.Event) -> int:
    """Each round gives every passage a new heading, so all is new. Returns the passages that it indexed."""
    added = 0
    for number in itertools.count():
        for file in folder.iterdir():
            file.write_text(re.sub(r"^## (r\d+ )?", f"## r{number} ", file.read_text(), flags=re.MULTILINE))
        prefix = f"round{number}" if grows else "edited"
        command = [*recount, "ingest", str(folder), "--through", "index", "--import-prefix", prefix]
        added += json.loads(subprocess.check_output(command))["chunks"]["new"]
        if stop.is_set():
            break
    return added


def run(scratch: Path, passages: int, rate: int, seconds: int, grows: bool) -> bool:
    prose = Prose()
    recount = [str(PROGRAM), "--store", str(scratch / "store"), "--json"]
    first = prose.write(scratch / "first", passages // PASSAGES_PER_FILE)
    more = prose.write(scratch / "more", ADDED_FILES)
    subprocess.check_output([*recount, "ingest", str(first), "--through", "index"])
    print(f"{json.loads(subprocess.check_output([*recount, 'status']))['passages']:,} passages\n")
    queries = [prose.words(2 + number % 3) for number in range(2 * rate * seconds)]

    with subprocess.Popen([*recount, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        stop = threading.Event()
        try:
            assert server.stdout
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port or 0
            print(
                "| Store | A second | Errors | Median | 99th percentile | Worst | CPU each | Load average |"
            )
            print("|---|--:|--:|--:|--:|--:|--:|--:|")
            held = measure("At rest", server.pid, port, queries[::2], rate)
            ingests = ThreadPoolExecutor(1).submit(keep_ingesting, recount, more, grows, stop)
            held &= measure("During an ingest", server.pid, port, queries[1::2], rate)
            stop.set()
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
            print(f"\nThe ingests indexed {ingests.result():,} passages.")
            print(f"The server's peak memory was {int(peak) * 1024 / 1e6:.0f} MB.")
        finally:
            stop.set()
            server.terminate()
    return held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--rate", type=int, default=50, help="searches a second")
    parser.add_argument("--seconds", type=int, default=30, help="of each row")
    parser.add_argument(
        "--grow", action="store_true", help="each round adds to the last, and replaces nothing"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if run(Path(scratch), options.passages, options.rate, options.seconds, options.grow) else 1


if __name__ == "__main__":
    sys.exit(main())
