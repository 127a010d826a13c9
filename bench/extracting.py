"""Runs `extract_text` for the benchmarks of dates and claims."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

DRIVER = Path(__file__).parent.parent / "build/bin/extract_text"


def run(mode: str, items: list[dict[str, Any]]) -> list[Any]:
    """The lines that the driver prints for the items."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(items, file)
        file.flush()
        output = subprocess.run([DRIVER, mode, file.name], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]
