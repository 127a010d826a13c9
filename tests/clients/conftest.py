"""A store of the examples, and a server of it, for other people's clients to talk to."""

import os
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from running_server import RunningServer

PROJECT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RECOUNT", PROJECT / "build/bin/recount")).resolve()


def command_for(store):
    return [str(PROGRAM), "--store", str(store), "--set", "embedding.provider=none"]


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    store = tmp_path_factory.mktemp("examples")
    subprocess.run([*command_for(store), "ingest", PROJECT / "examples"], check=True, capture_output=True)
    return store


@pytest.fixture
def command(examples, tmp_path):
    return command_for(shutil.copytree(examples, tmp_path / "store"))


@pytest.fixture
def server(command):
    with closing(RunningServer([*command, "serve", "--allow-write"])) as running:
        yield running
        assert running.close() == 0
