"""Several processes at work on one store."""

import json
import random
import signal
import sqlite3
import threading
import time
from contextlib import ExitStack, closing

import pytest
from chat_server import chat_lines
from conftest import Recount
from test_gateway import count_overlap
from traces import traces

FIRST = ["Ada", "Ben", "Cleo", "Dmitri", "Esra", "Farid", "Greta", "Hiro"]
LAST = ["Lee", "Osei", "Marsh", "Varga", "Quinn", "Tanaka", "Brandt", "Okafor"]
FIRMS = ["Acme", "Globex", "Initech", "Hooli", "Vandelay"]
LISTENERS = "SELECT count(*) FROM pg_stat_activity WHERE trim(query) = 'LISTEN recount'"


def careers(count, seed=1):
    """Chats in which the same people change jobs, so that facts depend on several documents."""
    rng = random.Random(seed)
    return {
        f"{number}.jsonl": chat_lines(
            f"{FIRST[number % 8]} {LAST[number % 8]} joined {rng.choice(FIRMS)}.",
            f"I sold {number + 2} mugs at the market.",
            speaker=f"{FIRST[number % 8]} {LAST[number % 8]}",
            day=f"{2000 + number // 12}-{number % 12 + 1:02}-05",
        )
        for number in range(count)
    }


def without_clocks(rows):
    """Without what depends on when a run happened."""
    kept = [
        {key: value for key, value in row.items() if not key.startswith(("recorded", "believed"))}
        for row in rows
    ]
    return sorted(kept, key=lambda row: json.dumps(row, sort_keys=True))


def is_done(recount):
    status = recount.json("status")
    return not any(status["pending"].values()) and not status["work"] and "delayed" not in status["materials"]


@pytest.fixture
def start_worker(recount, tmp_path):
    """Each has a host's folders to itself, so that they share nothing but the store."""

    def start(*options):
        host = tmp_path / f"host-{random.getrandbits(64)}"
        worker = Recount(recount.store)
        worker.settings = recount.settings
        worker.env = recount.env | {"XDG_STATE_HOME": str(host), "RECOUNT_LLM_LEASE_PATH": str(host)}
        process = stack.enter_context(worker.start("work", *options))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


class TestQueue:
    def test_ingest_can_leave_all_else_to_a_worker(self, recount, write):
        folder = write(careers(40) | {"a.md": "A glaze.", "b.xyz": b"\x00\x01"})
        direct = Recount(folder.with_name("direct"))
        direct.ingest(folder, "--meta", "shelf=top")
        assert recount.ingest(folder, "--queue", "--meta", "shelf=top")["materials"]["delayed"] == 42
        assert recount.rows("documents") == []
        assert "2 jobs; run `recount work`" in recount.run("status").stdout
        assert "32 files" in recount.run("list", "work").stdout
        folder.rename(folder.with_name("gone"))
        assert recount.json("work")["documents"]["new"] == 41
        for kind in ("documents", "passages", "claims", "facts"):
            assert without_clocks(recount.rows(kind)) == without_clocks(direct.rows(kind))
        folder.with_name("gone").rename(folder)
        assert recount.ingest(folder, "--queue")["documents"]["unchanged"] == 41
        assert recount.listed("work") == direct.listed("work")

    def test_a_worker_never_brings_back_an_older_version(self, recount, write):
        recount.ingest(write({"a.md": "A glaze.", "b.md": "A kiln."}), "--queue")
        recount.ingest(write({"a.md": "A teapot."}) / "a.md")
        recount.run("work")
        assert sorted(row["text"] for row in recount.rows("passages")) == ["A kiln.", "A teapot."]

    def test_a_queued_file_can_be_forgotten(self, recount, write):
        folder = write({"zqxjvw.md": "A glaze."})
        recount.ingest(folder, "--queue")
        recount.run("forget", folder / "zqxjvw.md", "--yes")
        recount.run("work")
        assert (recount.rows("documents"), recount.listed("work"), traces(recount)) == ([], [], [])


def test_a_job_that_outlives_ten_workers_is_set_aside(recount, write):
    recount.ingest(write({"a.md": "A glaze."}), "--queue")
    recount.sql("UPDATE jobs SET state = 'leased', attempts = 10, not_before = 1")
    recount.run("work", status=3)
    assert any("time after time" in (row["reason"] or "") for row in recount.listed("work"))
    recount.run("retry")
    assert recount.json("work")["documents"]["new"] == 1


@pytest.mark.in_postgres
class TestOnManyHosts:
    @pytest.mark.parametrize("seed", [1, 2])
    def test_kills_and_a_restart_change_nothing(
        self, recount, write, service, model, databases, start_worker, eventually, seed
    ):
        folder = write(careers(160, seed))
        recount.settings |= {"ingest.parallel_extractions": 4, "ingest.threads": 1, "work.max_attempts": 100}
        calm = Recount(folder.with_name("calm"), in_folder=True)
        calm.settings, calm.env = recount.settings, recount.env
        calm.ingest(folder)

        recount.ingest(folder, "--queue")
        model.intercept = lambda _: time.sleep(0.04)
        rng, workers = random.Random(seed), [start_worker("--follow") for _ in range(4)]
        for step in range(14):
            time.sleep(rng.uniform(0.02, 0.25))
            if step == 7:
                assert not is_done(recount)
                databases.server.stop(signal.SIGQUIT if seed == 1 else signal.SIGINT)
                databases.server.start()
            else:
                workers.pop(rng.randrange(4)).kill()
                workers.append(start_worker("--follow"))
        eventually(lambda: is_done(recount), seconds=90)

        for kind in ("documents", "claims", "facts"):
            assert without_clocks(recount.rows(kind)) == without_clocks(calm.rows(kind)) != []
        # A job that was committed twice would leave rows that no export shows.
        with closing(sqlite3.connect(calm.store / "catalog.sqlite")) as catalog:
            for table in ("versions", "representations", "parts", "vectors", "occurrences", "evidence"):
                count = f"SELECT count(*) FROM {table}"
                assert int(databases.sql(recount.store, count)) == catalog.execute(count).fetchone()[0], table
        assert recount.json("check")["problems"] == []

    def test_idle_workers_wake_and_outlast_a_restart(
        self, recount, write, databases, start_worker, eventually
    ):
        worker = start_worker("--follow")
        for number in (1, 2):
            eventually(lambda: databases.sql(recount.store, LISTENERS) == "1")
            recount.ingest(write(careers(number)), "--queue")
            eventually(lambda: is_done(recount), seconds=20)
            databases.server.stop()
            databases.server.start()
        assert (worker.poll(), len(recount.rows("documents"))) == (None, 2)

    def test_a_frozen_worker_loses_its_lease_and_cannot_commit(
        self, recount, write, service, start_worker, eventually
    ):
        recount.settings["work.lease_ms"] = 300
        recount.ingest(write({"a.md": "A glaze."}), "--through", "index")
        answer = threading.Event()
        service.fault = lambda _: len(service.requests) == 1 and answer.wait(30) and None
        slow = start_worker("--through", "embed", "--json")
        eventually(lambda: service.requests)
        time.sleep(0.35)
        assert recount.json("work", "--through", "embed")["embedded"] == 1
        answer.set()
        assert json.loads(slow.communicate()[0])["embedded"] == 0

    def test_a_lane_holds_across_hosts(self, recount, write, model, start_worker):
        recount.settings["ingest.parallel_extractions"] = 2
        recount.ingest(write(careers(12)), "--through", "index")
        recount.run("work", "--max-tokens", 1)
        seen = count_overlap(model)
        workers = [start_worker() for _ in range(4)]
        assert [worker.wait() for worker in workers] == [0] * 4
        assert (max(seen), len(seen)) == (2, 24)

    def test_a_budget_holds_across_hosts(self, recount, write, model, databases, start_worker, eventually):
        recount.settings["ingest.parallel_extractions"] = 4
        workers = [start_worker("--follow", "--max-tokens", 12_000) for _ in range(4)]
        eventually(lambda: databases.sql(recount.store, LISTENERS) == "4")
        recount.ingest(write(careers(40)), "--queue")
        for worker in workers:
            next(line for line in worker.stderr if "--max-tokens" in line)
        assert 6000 < 750 * len(model.requests) <= 12_000
