"""Which changes make tools/tidy.py check a file again. A script stands in for clang-tidy."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[2] / "tools"
FAKE_TIDY = """#!/bin/sh
[ "$1" = --version ] && echo "LLVM version 1" && exit
basename "$2" >>"$0.log"
! grep -q fault "$2"
"""
FILES = {
    ".clang-tidy": "",
    "environment.yml": "",
    "src/a.cpp": '#include "a.hpp"\n',
    "src/a.hpp": '#include "inner/deep.hpp"\n',
    "src/inner/deep.hpp": "",
    "src/b.cpp": '#embed "data/words.txt"\n',
    "data/words.txt": "",
}
RUN = """
import sys
from pathlib import Path
from tidy import Tidy
root, shared = map(Path, sys.argv[1:])
tidy = Tidy(root, shared / "env", shared / "tidy", shared / "passed")
sys.exit(not tidy.check(list(root.glob("src/*.cpp")), 1))
"""


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "env/lib/gcc/target/1/include/c++").mkdir(parents=True)
    (tmp_path / "tidy").write_text(FAKE_TIDY)
    (tmp_path / "tidy").chmod(0o755)
    (tmp_path / "clang").symlink_to(shutil.which("true"))

    def make(name, changes=None, flag="-DX"):
        root = tmp_path / name
        command = shlex.join(["g++", flag, f"-I{root}/src", "--embed-dir=../"])
        database = [{"file": str(root / file), "command": command} for file in ("src/a.cpp", "src/b.cpp")]
        for file, text in (
            FILES | (changes or {}) | {"build/compile_commands.json": json.dumps(database)}
        ).items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_text(text)
        return root

    return make


def lint(root):
    """Whether it passed, and which files were checked."""
    log = root.parent / "tidy.log"
    log.write_text("")
    result = subprocess.run([sys.executable, "-c", RUN, root, root.parent], cwd=TOOLS)
    return result.returncode == 0, sorted(log.read_text().split())


@pytest.mark.parametrize(
    ("change", "checked"),
    [
        ({}, []),
        ({"changes": {"src/inner/deep.hpp": "int x;"}}, ["a.cpp"]),
        ({"changes": {"data/words.txt": "new"}}, ["b.cpp"]),
        ({"changes": {".clang-tidy": "Checks: '*'"}}, ["a.cpp", "b.cpp"]),
        ({"flag": "-DY"}, ["a.cpp", "b.cpp"]),
    ],
)
def test_another_checkout_checks_only_what_differs(checkout, change, checked):
    assert lint(checkout("first")) == (True, ["a.cpp", "b.cpp"])
    assert lint(checkout("second one", **change)) == (True, checked)


def test_a_file_with_findings_fails_every_time(checkout):
    root = checkout("first", {"src/b.cpp": "fault"})
    assert lint(root) == (False, ["a.cpp", "b.cpp"])
    assert lint(root) == (False, ["b.cpp"])
