"""tools/environment.sh on a machine with no installer, against a local copy of a micromamba release."""

import functools
import hashlib
import http.server
import platform
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "tools/environment.sh"
ASSET = "micromamba-linux-" + platform.machine().replace("x86_64", "64")
BASIC_TOOLS = "bash basename chmod cut dirname flock grep mkdir mktemp mv rm sed sha256sum uname"
# Records how it was called, and makes an empty environment at its fifth argument.
INSTALLER = b'#!/bin/sh\necho "$(basename "$0") $*" >>"$HOME/calls"\nmkdir -p "$5/conda-meta"\n'


class Machine:
    def __init__(self, home, release_url):
        self.home, self.release_url = home, release_url
        self.folder = home / "cache/recount/env"
        self.manifest = home / "a checkout/environment.yml"
        self.manifest.parent.mkdir()
        self.manifest.write_text(
            "channels: [conda-forge]\ndependencies:\n  - fmt=1=lgpl*  # Why.\n  - re2=2\n"
        )
        (home / "bin").mkdir()
        for tool in BASIC_TOOLS.split():
            self.provide(tool)

    def provide(self, tool):
        (self.home / "bin" / tool).symlink_to(shutil.which(tool) or pytest.skip(f"{tool} is not installed"))

    def provide_installer(self, name, script=INSTALLER):
        (self.home / "bin" / name).write_bytes(script)
        (self.home / "bin" / name).chmod(0o755)

    def publish(self, checksum):
        (self.home / "release" / ASSET).write_bytes(INSTALLER)
        (self.home / "release" / f"{ASSET}.sha256").write_text(checksum)

    def set_up(self):
        variables = {
            "PATH": str(self.home / "bin"),
            "HOME": str(self.home),
            "XDG_CACHE_HOME": str(self.home / "cache"),
            "MICROMAMBA_RELEASE": self.release_url,
        }
        return subprocess.run(
            [SCRIPT, self.manifest, self.folder], env=variables, capture_output=True, text=True
        )

    def calls(self):
        log = self.home / "calls"
        return [line.split() for line in log.read_text().splitlines()] if log.exists() else []


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "release").mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "release")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Machine(tmp_path, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


@pytest.mark.parametrize("downloader", ["curl", "wget"])
@pytest.mark.parametrize("after_checksum", ["", f"  {ASSET}\n"])
def test_micromamba_is_fetched_where_there_is_no_installer(machine, downloader, after_checksum):
    machine.provide(downloader)
    machine.publish(hashlib.sha256(INSTALLER).hexdigest() + after_checksum)
    result = machine.set_up()
    assert result.returncode == 0, result.stderr
    [call] = machine.calls()
    assert call[:2] == ["micromamba", "create"]
    assert call[-2:] == ["fmt=1=lgpl*", "re2=2"]


@pytest.mark.parametrize("checksum", ["0" * 64, "", "<html>Sign in</html>"])
def test_a_download_that_fails_its_checksum_is_neither_run_nor_kept(machine, checksum):
    machine.provide("curl")
    machine.publish(checksum)
    result = machine.set_up()
    assert result.returncode == 1
    assert "checksum" in result.stderr
    assert machine.calls() == []
    assert not list((machine.home / "cache").rglob("micromamba"))


def test_a_failed_download_says_what_to_do(machine):
    machine.provide("curl")
    result = machine.set_up()
    assert result.returncode == 1
    assert "install micromamba, mamba or conda" in result.stderr


@pytest.mark.parametrize("installer", ["micromamba", "mamba", "conda"])
def test_the_environment_is_made_once_and_then_updated_in_place(machine, installer):
    machine.provide_installer(installer)
    machine.set_up()
    machine.manifest.write_text("# A comment is no change.\n" + machine.manifest.read_text())
    machine.set_up()
    machine.manifest.write_text(machine.manifest.read_text() + "  - icu=3\n")
    machine.set_up()
    assert [call[:2] for call in machine.calls()] == [[installer, "create"], [installer, "install"]]
    assert machine.calls()[-1][-1] == "icu=3"


def test_a_failed_installation_is_tried_again(machine):
    machine.provide_installer("conda", INSTALLER + b"exit 1\n")
    assert machine.set_up().returncode == 1
    machine.provide_installer("conda")
    assert machine.set_up().returncode == 0
    assert len(machine.calls()) == 2


def test_a_space_in_the_environments_path_is_refused_before_anything_is_installed(machine):
    machine.provide_installer("conda")
    machine.folder = machine.home / "my cache/env"
    assert "XDG_CACHE_HOME" in machine.set_up().stderr
    assert machine.calls() == []
