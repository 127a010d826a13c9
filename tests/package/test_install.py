"""`make install` and `make uninstall`, in a home of their own."""

import os
import subprocess
import sys

from conftest import BUILD, PROJECT


def package(action, **variables):
    command = [sys.executable, PROJECT / "tools/package.py", action, "--build", BUILD]
    env = os.environ | {"PREFIX": "", "DESTDIR": ""} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, env=env, capture_output=True, text=True)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def test_it_replaces_an_older_copy_and_leaves_all_else(tmp_path, prefix):
    local = tmp_path / "a home/.local"
    others = {"bin/other", "share/recount/catalog.sqlite"}
    for name in [*others, "lib/recount/libstale.so", "bin/recount"]:
        (local / name).parent.mkdir(parents=True, exist_ok=True)
        (local / name).touch()

    done = package("install", HOME=local.parent)
    assert f"Add {local}/bin to PATH" in done.stdout, done.stderr
    assert files_in(local) == files_in(prefix) | others
    assert subprocess.check_output([local / "bin/recount", "--version"]).startswith(b"recount ")

    assert package("uninstall", DESTDIR=tmp_path, PREFIX="/a home/.local").returncode == 0
    assert files_in(local) == others
    assert "not installed" in package("uninstall", HOME=local.parent, PREFIX="~/.local").stderr


def test_a_prefix_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = package("install", PREFIX=tmp_path / "file/local")
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot install Recount") and "file/local" in done.stderr
