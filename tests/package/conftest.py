"""The tarball of `make package`, unpacked in a path with a space, and an ordinary user to run it."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RECOUNT", PROJECT / "build/bin/recount"))
BUILD = PROGRAM.parents[1]
ENVIRONMENT = Path(os.environ["RECOUNT_ENV"])
NOBODY = 65534
# How this machine reaches the hub. The variables that name certificates are left out on purpose.
NETWORK = ("HF_ENDPOINT", "https_proxy", "HTTPS_PROXY", "no_proxy")


class User:
    def __init__(self, home, prefix):
        self.home = home
        self.env = {"HOME": str(home), "PATH": f"{prefix}/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
        self.env |= {name: os.environ[name] for name in NETWORK if name in os.environ}
        self.identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}

    def write(self, name, content):
        (self.home / name).parent.mkdir(exist_ok=True)
        (self.home / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, *argv, **options):
        done = subprocess.run(
            argv, cwd=self.home, env=self.env, capture_output=True, **self.identity, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def recount(self, *args):
        return json.loads(self.run("recount", *args, "--json"))


@pytest.fixture(scope="session")
def scratch():
    """Unlike pytest's own folders, it is open to every user."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder).resolve()


@pytest.fixture(scope="session")
def prefix(scratch):
    version = subprocess.check_output([PROGRAM, "--version"], text=True).split()[1]
    [tarball] = BUILD.glob(f"recount-{version}-*.tar.gz")
    subprocess.run(["tar", "-xpf", tarball, "-C", scratch], check=True)
    return (scratch / tarball.name.removesuffix(".tar.gz")).rename(scratch / "moved elsewhere")


@pytest.fixture
def user(scratch, prefix):
    home = Path(tempfile.mkdtemp(dir=scratch))
    if os.geteuid() == 0:
        os.chown(home, NOBODY, NOBODY)
    return User(home, prefix)
