"""A PostgreSQL server for one benchmark. Unlike that of the tests, it syncs every commit."""

import itertools
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tools"))
from postgres import Server, free_port  # noqa: E402

SETTINGS = {"shared_buffers": "4GB", "maintenance_work_mem": "3GB", "max_wal_size": "8GB"}


@contextmanager
def database(kept: Path | None = None) -> Iterator[Callable[[], str]]:
    """Gives a function that makes a new database, and returns its address. In `kept` they outlast the run."""
    server = Server(kept or Path(tempfile.mkdtemp(prefix="recount-postgres-")), free_port(), SETTINGS)
    numbers = itertools.count()

    def create() -> str:
        name = f"store{next(numbers)}"
        if not server.sql("postgres", f"SELECT 1 FROM pg_database WHERE datname = '{name}'"):
            server.sql("postgres", f"CREATE DATABASE {name}")
        return server.url(name)

    try:
        server.start()
        yield create
    finally:
        server.stop()
        if not kept:
            shutil.rmtree(server.folder)
