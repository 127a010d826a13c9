import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def embed_texts(tmp_path):
    """Runs bench/embed_texts.cpp and returns its JSON. A failure raises with its message."""

    def run(mode, texts, *arguments):
        file = tmp_path / "texts.json"
        file.write_text(json.dumps(texts))
        command = [ROOT / "build/bin/embed_texts", mode, file, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def texts():
    """Short and long prose, other scripts, code, and the tokenizer's edge cases."""
    return [
        "",
        "When is the boiler due for a service?",
        "The tenant reported a leak under the sink on 3 March; the plumber came two days later.",
        "Ångström's naïve façade: ŁÓDŹ, İSTANBUL, Straße, ΟΔΥΣΣΕΥΣ, ﬁancé, cafe\u0301",
        "東京の天気は晴れです。서울은 비가 옵니다. Привет, мир! مرحبا بالعالم नमस्ते दुनिया",
        "tabs\tand\r\nlines\x00\x07\u200b\u00ad\u2028\u00a0 👩‍👩‍👧 🙂",
        "a[SEP]b [MASK] [mask] [CLS",
        "x" * 100 + " " + "x" * 101,
        "std::vector<int> ids{1, 2}; // C++ or C#? see https://example.org/a_b?c=d",
        "The committee met again to weigh the cost of repairing the harbour wall. " * 40,
        (ROOT / "src/inference/embedder.hpp").read_text(),
    ]
