"""Times one worker and then eight on one PostgreSQL, against a scripted model that takes 200 ms a call."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from retrieval import PROGRAM
from servers import database

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/cli"))
from chat_server import ChatService, chat_lines  # noqa: E402

CALL_SECONDS = 0.2
LANE = 8


def time_workers(command: list[str], workers: int, scratch: Path) -> float:
    """From the start of the first until nothing is pending. They share no folder."""
    start = time.perf_counter()
    processes = [
        subprocess.Popen(
            [*command, "work", "--follow", "--parallel-extractions", "1"],
            env=os.environ
            | dict.fromkeys(["XDG_STATE_HOME", "RECOUNT_LLM_LEASE_PATH"], str(scratch / f"host{n}")),
            stdout=subprocess.DEVNULL,
        )
        for n in range(workers)
    ]
    try:
        while True:
            time.sleep(0.2)
            status = json.loads(subprocess.check_output([*command, "status", "--json"]))
            if status["facts"] and not any(status["pending"].values()) and not status["work"]:
                return time.perf_counter() - start
    finally:
        for process in processes:
            process.terminate()
            process.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=160)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        database() as new_database,
        closing(ChatService()) as model,
    ):
        model.intercept = lambda _: time.sleep(CALL_SECONDS)
        (folder := Path(scratch) / "in").mkdir()
        for number in range(options.documents):
            (folder / f"{number}.jsonl").write_text(
                chat_lines("Mara Voss joined Acme.", f"I sold {number + 2} mugs.")
            )
        settings = [
            "embedding.provider=none",
            "facts.backend=rules",
            "skills.backend=rules",
            "backend.model=first",
        ]
        settings += [f"backend.base_url={model.url}/v1", f"ingest.parallel_extractions={LANE}"]
        seconds = []
        for workers in (1, LANE):
            command = [str(PROGRAM), "--store", new_database(), *(f"--set={setting}" for setting in settings)]
            subprocess.run([*command, "ingest", str(folder), "--queue"], check=True, capture_output=True)
            model.requests.clear()
            seconds.append(time_workers(command, workers, Path(scratch)))
            print(f"{workers} at work: {len(model.requests)} calls in {seconds[-1]:.1f} s")
        print(f"{seconds[0] / seconds[1]:.1f} times as fast")


if __name__ == "__main__":
    main()
