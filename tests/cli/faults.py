"""Strikes the program at a chosen step, through tests/faults/faults.cpp, and compares what is left."""

import copy
import ctypes
import os
import shutil
import signal
from contextlib import contextmanager

from conftest import PROGRAM

LIBRARY = PROGRAM.with_name("libfaults.so")
KINDS = ["documents", "passages", "claims", "entities", "facts", "skills"]


def struck(recount, fault, step, reading=None, writing=None):
    """The same program and store, with a fault at a read or a write under a folder, by default the store."""
    assert LIBRARY.exists(), "`make all` builds it"
    victim = copy.copy(recount)
    victim.env = recount.env | {
        "LD_PRELOAD": str(LIBRARY),
        "ASAN_OPTIONS": "verify_asan_link_order=0",
        "FAULT": fault,
        "FAULT_STEP": str(step),
        "FAULT_ON": "read" if reading else "write",
        "FAULT_FOLDER": str(reading or writing or recount.store),
    }
    return victim


@contextmanager
def stopped(recount, step, *args, reading=None):
    """Holds the command still at that step, and then lets it end. Yields None if it has fewer steps."""
    with struck(recount, "stop", step, reading).start(*args) as process:
        event = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        try:
            yield process if event.si_code == os.CLD_STOPPED else None
        finally:
            process.send_signal(signal.SIGCONT)
            process.communicate(timeout=60)


def beside(recount, name):
    """Another store with the same settings."""
    other = copy.copy(recount)
    other.store, other.databases = recount.store.with_name(name), None
    return other


def clone(recount, name):
    other = beside(recount, name)
    shutil.rmtree(other.store, ignore_errors=True)
    if recount.store.exists():
        shutil.copytree(recount.store, other.store)
    return other


def without_clocks(value):
    if isinstance(value, dict):
        clocks = ("recorded", "believed", "scored", "ingested")
        return {key: without_clocks(item) for key, item in value.items() if not key.startswith(clocks)}
    return [without_clocks(item) for item in value] if isinstance(value, list) else value


def contents(recount):
    """All that a user can get out of a sound store, but for when it was made."""
    assert recount.json("check")["problems"] == []
    status = recount.json("status")
    found = recount.search("kiln glaze parser", "-k", 100)
    return without_clocks(
        {kind: sorted(recount.rows(kind), key=lambda row: row["id"]) for kind in KINDS}
        | {key: status[key] for key in ("chunks", "materials", "pending", "work")}
        | {"found": sorted((result["id"], result["score"]) for result in found)}
    )


def obey_permissions():
    """For `preexec_fn`: root then writes no read-only file either."""
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0
