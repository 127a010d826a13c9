"""Fixtures that drive the built program as a user does."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from chat_server import ChatService
from databases import Databases
from embedding_servers import KEY, EmbeddingService
from fact_server import FactScript
from provider_programs import Programs
from running_server import RunningServer

PROJECT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RECOUNT", PROJECT / "build/bin/recount")).resolve()

# Tesseract, FFmpeg and whisper.cpp are then looked for there alone, so no test meets those of this machine.
os.environ |= {"RECOUNT_OCR_ENV": "/nonexistent", "RECOUNT_SPEECH_ENV": "/nonexistent"}


class Recount:
    """The program with one store. It makes no vectors unless a test sets `embedding.provider`."""

    databases = None  # Under --postgres.

    def __init__(self, store, in_folder=False):
        self.store = store
        self.settings = {"embedding.provider": "none"}
        self.env = {}
        if in_folder:
            self.databases = None

    @property
    def address(self):
        return self.databases.url(self.store) if self.databases else str(self.store)

    def argv(self, *args):
        settings = [word for key, value in self.settings.items() for word in ("--set", f"{key}={value}")]
        if self.databases and (self.store / "recount.yaml").exists() and "--config" not in args:
            settings += ["--config", self.store / "recount.yaml"]
        return [str(word) for word in (PROGRAM, "--store", self.address, *settings, *args)]

    def exists(self):
        if self.databases:
            return bool(
                self.databases.sql(self.store, "SELECT 1 FROM pg_namespace WHERE nspname = 'recount'")
            )
        return self.store.exists()

    def manifest(self, answer):
        if self.databases:
            return json.loads(self.json("file", answer["manifest"])["text"])
        return json.loads(Path(answer["manifest"]).read_text(encoding="utf-8"))

    def put_file(self, name, content):
        """Replaces a data file, as a user of either kind of store would."""
        self.store.mkdir(exist_ok=True)
        (self.store / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        if self.databases:
            self.run("file", name, "--from", self.store / name)

    def run(self, *args, status=0, **options):
        """`status` is the exit status expected, or None for any."""
        options.setdefault("timeout", 120)
        options.setdefault("input", "")
        done = subprocess.run(
            self.argv(*args),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | self.env,
            check=False,
            **options,
        )
        assert status is None or done.returncode == status, f"{done.returncode}: {done.stdout}{done.stderr}"
        return done

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
        return subprocess.Popen(self.argv(*args), env=os.environ | self.env, **options)

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--json", **options).stdout)

    def ingest(self, *args, **options):
        return self.json("ingest", *args, **options)

    def outcomes(self, *args, **options):
        """Ingests, and returns the manifest's entries by their path below the root."""
        manifest = self.manifest(self.ingest(*args, **options))
        return {entry["relative_import_path"].split("/", 1)[-1]: entry for entry in manifest["materials"]}

    def rows(self, kind, *args):
        return [json.loads(line) for line in self.run("export", kind, *args).stdout.split("\n") if line]

    def listed(self, kind, *args):
        return self.json("list", kind, *args)[kind]

    def sql(self, script):
        """Changes the catalog behind the program's back."""
        if self.databases:
            self.databases.sql(self.store, script)
            return
        with closing(sqlite3.connect(self.store / "catalog.sqlite")) as catalog:
            catalog.executescript(script)

    def search(self, query, *args):
        return self.json("search", query, *args)["results"]

    def found(self, query, *args):
        """The file names of the results."""
        return [Path(result["source"]).name for result in self.search(query, *args)]


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep every store in a PostgreSQL database")


def pytest_collection_modifyitems(config, items):
    other = "in_folder" if config.getoption("--postgres", False) else "in_postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(scope="session", autouse=True)
def databases(request, tmp_path_factory):
    if not request.config.getoption("--postgres", False):
        yield None
        return
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))
    with closing(Databases()) as Recount.databases:
        yield Recount.databases


@pytest.fixture(autouse=True)
def drop_databases(databases, tmp_path):
    yield
    if databases:
        databases.drop_under(tmp_path)


@pytest.fixture
def recount(tmp_path):
    return Recount(tmp_path / "store")


@pytest.fixture
def write(tmp_path):
    """Writes {name: text or bytes} into a folder, and returns the folder."""

    def write_files(files, folder="in"):
        root = tmp_path / folder
        root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        # A file that was written in this very clock tick is read again by the next run, in case it changed.
        time.sleep(0.015)
        return root

    return write_files


@pytest.fixture
def convert(recount, write):
    """Converts one file, and returns all that `convert --json` says of it."""

    def convert_file(name, content, *args):
        return recount.json("convert", write({name: content}) / name, *args)

    return convert_file


@pytest.fixture
def service(recount):
    """A scripted embedding server, which the program is set to use."""
    with closing(EmbeddingService()) as server:
        recount.settings = {
            "embedding.provider": "openai_compatible",
            "embedding.base_url": f"{server.url}/v1/",
            "embedding.model": "first",
            "embedding.api_key_env": "SERVICE_KEY",
            "work.backoff_ms": 20,
            "work.max_attempts": 3,
        }
        recount.env = {"SERVICE_KEY": KEY}
        yield server


@pytest.fixture
def programs(recount, tmp_path):
    """Scripted providers, which are all that the program finds on PATH."""
    return Programs(recount, tmp_path)


@pytest.fixture
def serve(recount):
    """Starts `recount serve` with these options."""
    with ExitStack() as servers:
        yield lambda *options: servers.enter_context(
            closing(RunningServer(recount.argv("serve", *options), os.environ | recount.env))
        )


@pytest.fixture
def eventually():
    """Waits until `condition()` is true."""

    def wait(condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)

    return wait


@pytest.fixture
def model(recount, tmp_path):
    """A scripted chat server, which the program is set to use for claims."""
    with closing(ChatService()) as server:
        recount.settings |= {
            "backend.base_url": f"{server.url}/v1",
            "backend.model": "first",
            "facts.backend": "rules",
            "skills.backend": "rules",
            "work.backoff_ms": 1,
            "work.max_attempts": 2,
        }
        recount.env |= {"RECOUNT_LLM_LEASE_PATH": str(tmp_path / "leases")}
        yield server


@pytest.fixture
def script(recount, model):
    """What that server makes of claims, which the program is set to ask it about too."""
    recount.settings["facts.backend"] = "auto"
    return FactScript(model)
