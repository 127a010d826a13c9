"""tools/local-model.sh, with `echo` in the server's place."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "tools/local-model.sh"


def start(model, folder):
    env = os.environ | {"MODEL": model, "PORT": "8123"}
    return subprocess.run([SCRIPT, "echo"], env=env, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("model", "option", "name"),
    [("my model.gguf", "--model", "my-model"), ("owner/tiny:Q8_0", "--hf-repo", "tiny-Q8_0")],
)
def test_the_printed_settings_name_the_server_on_loopback(tmp_path, model, option, name):
    (tmp_path / "my model.gguf").touch()
    *settings, arguments = start(model, tmp_path).stdout.splitlines()
    assert {"  base_url: http://127.0.0.1:8123/v1", f"  model: {name}"} <= set(settings)
    assert arguments.startswith(f"{option} {model} ")
    assert f"--alias {name} --host 127.0.0.1 --port 8123" in arguments


def test_a_missing_file_is_not_looked_for_on_the_hub(tmp_path):
    done = start("models/missing.gguf", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "models/missing.gguf" in done.stderr
