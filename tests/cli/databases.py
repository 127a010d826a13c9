"""Under `pytest --postgres`, each store that a test names by a folder is a database on our own server."""

import itertools
import shutil
import tempfile
from pathlib import Path

from postgres import Server, free_port

# The tests kill the server, never its machine.
SETTINGS = {"fsync": "off", "max_connections": "200"}


class Databases:
    def __init__(self):
        self.server = Server(Path(tempfile.mkdtemp(prefix="recount-postgres-")), free_port(), SETTINGS)
        self.server.start()
        self.names = {}
        self.numbers = itertools.count()

    def name(self, store):
        if store not in self.names:
            self.names[store] = f"store{next(self.numbers)}"
            self.server.sql("postgres", f"CREATE DATABASE {self.names[store]} STRATEGY file_copy")
        return self.names[store]

    def url(self, store):
        return self.server.url(self.name(store))

    def sql(self, store, script):
        return self.server.sql(self.name(store), script)

    def tables(self, store):
        """The rows of each table, as `COPY` writes them."""
        dump = self.server.client("pg_dump", self.name(store), "--data-only")
        copies = (part.split("\n\\.\n")[0].split("\n") for part in dump.split("\nCOPY recount.")[1:])
        return {lines[0].split()[0]: [line.split("\t") for line in lines[1:]] for lines in copies}

    def drop_under(self, folder):
        for store in [store for store in self.names if Path(store).is_relative_to(folder)]:
            self.server.sql("postgres", f"DROP DATABASE {self.names.pop(store)} (FORCE)")

    def close(self):
        self.server.stop()
        shutil.rmtree(self.server.folder)
