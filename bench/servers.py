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
def database() -> Iterator[Callable[[], str]]:
    """Gives a function that makes a new database, and returns its address."""
    server = Server(Path(tempfile.mkdtemp(prefix="recount-postgres-")), free_port(), SETTINGS)
    numbers = itertools.count()

    def create() -> str:
        name = f"store{next(numbers)}"
        server.sql("postgres", f"CREATE DATABASE {name}")
        return server.url(name)

    try:
        server.start()
        yield create
    finally:
        server.stop()
        shutil.rmtree(server.folder)
