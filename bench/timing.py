"""Times operations in process, through bench/time_calls."""

import json
import subprocess
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parent.parent / "build/bin/time_calls"


def time_calls(store: Path, calls: list[tuple[str, dict[str, Any]]]) -> list[tuple[float, Any]]:
    """The milliseconds and the answer of each call."""
    lines = "".join(f"{command} {json.dumps(arguments)}\n" for command, arguments in calls)
    output = subprocess.run(
        [PROGRAM, store], input=lines, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    pairs = [line.split(" ", 1) for line in output.splitlines()]
    return [(float(taken), json.loads(answer)) for taken, answer in pairs]
