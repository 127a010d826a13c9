"""Looks for a word in every file of a store, as someone who has the store would."""

import sqlite3
import subprocess
from contextlib import closing

# Without the first letter of "Zqxjvw", which an index may share with the term before it.
SECRET = b"qxjvw"
FRAME = b"\x28\xb5\x2f\xfd"


def unpacked(frames):
    return subprocess.run(["zstd", "-dc"], input=b"".join(frames), capture_output=True, check=True).stdout


def table_bytes(catalog, table):
    values = [value for row in catalog.execute(f"SELECT * FROM {table}") for value in row]
    frames = [value for value in values if isinstance(value, bytes) and value.startswith(FRAME)]
    return repr(values).encode() + (unpacked(frames) if frames else b"")


def tables(catalog):
    return {
        name: kind for _, name, kind, *_ in catalog.execute("PRAGMA main.table_list") if "sqlite_" not in name
    }


def bytes_in(value):
    data = bytes.fromhex(value[3:]) if value.startswith("\\\\x") else value.encode()
    return unpacked([data]) if data.startswith(FRAME) else data


def traces(recount, word=SECRET):
    """The files and tables that have the word, plain or compressed. Of a server, only its live rows."""
    store = recount.store
    if recount.databases:
        return sorted(
            name
            for name, rows in recount.databases.tables(store).items()
            if any(word in bytes_in(value).lower() for row in rows for value in row)
        )
    files = {path.name: path.read_bytes() for path in store.rglob("*") if path.is_file()}
    held = {name: unpacked([data]) if data.startswith(FRAME) else data for name, data in files.items()}
    with closing(sqlite3.connect(store / "catalog.sqlite")) as catalog:
        held |= {
            table: table_bytes(catalog, table) for table, kind in tables(catalog).items() if kind != "virtual"
        }
    return sorted(name for name, data in held.items() if word in data.lower())
