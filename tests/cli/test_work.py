"""`stage`, `work`, `retry` and `remember`, and the ledger behind them."""

import json
import signal
import threading
import time

import pytest


def notes(count):
    return {f"{n}.md": f"---\ndate: {1900 + n}-01-01\n---\nitem{n}" for n in range(count)}


def hold_first_request(service):
    """Returns the event that lets it go."""
    release = threading.Event()
    service.fault = lambda request: request is service.requests[0] and release.wait(60) and None
    return release


def test_stage_prepares_and_ingest_goes_on_from_there(recount, write, service):
    folder = write({"a.md": "A quince."})
    assert recount.json("stage", folder)["materials"]["prepared"] == 1
    assert (recount.found("quince"), service.requests) == (["a.md"], [])
    jobs = [(job["stage"], job["status"], job["items"]) for job in recount.listed("work")]
    assert jobs == [("embed", "pending", 1), ("claims", "pending", 1)]
    summary = recount.ingest(folder)
    assert (summary["materials"]["processed"], summary["chunks"]["new"], summary["embedded"]) == (1, 0, 1)


def test_ingest_sees_an_edit_that_stage_took_on_trust(recount, write):
    recount.run("stage", write({"a.md": "A quince."}))
    folder = write({"a.md": "A medlar."})
    assert recount.json("stage", folder)["materials"]["unchanged"] == 1
    assert recount.ingest(folder)["documents"]["changed"] == 1


def test_work_does_the_newest_documents_first(recount, write, service):
    recount.settings["ingest.threads"] = 1
    recount.run("stage", write(notes(100)))
    assert recount.json("work", "--through", "index")["pending"]["embed"] == 100
    assert recount.json("work")["embedded"] == 100
    assert [text.split()[-1] for text in service.embedded] == [f"item{n}" for n in reversed(range(100))]
    assert "Nothing is pending" in recount.run("work").stdout


def test_follow_runs_work_as_it_comes(recount, write, service, eventually):
    with recount.start("work", "--follow", "--json") as process:
        try:
            assert json.loads(process.stdout.readline())["embedded"] == 0
            recount.run("stage", write(notes(3)))
            eventually(lambda: recount.json("status")["pending"]["embed"] == 0)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0


class TestLedger:
    def test_pauses_double_and_a_dead_letter_stays_a_failure_until_retry(self, recount, write, service):
        recount.settings["work.backoff_ms"] = 100
        times = []
        service.fault = lambda _: times.append(time.monotonic()) or (503, {"error": "Busy"})
        recount.run("ingest", write(notes(1)), status=3)
        assert (times[1] - times[0] >= 0.1, times[2] - times[1] >= 0.2) == (True, True)
        assert "3 attempts" in recount.run("list", "work", "--where", "status=dead").stdout
        service.fault = lambda _: None
        assert "recount retry" in recount.run("work", status=3).stderr
        assert recount.json("retry") == {"materials": 0, "jobs": 1}
        assert recount.json("work")["embedded"] == 1

    def test_a_long_pause_is_left_for_a_later_run(self, recount, write, service):
        recount.settings["work.backoff_ms"] = 600_000
        service.fault = lambda _: (503, {"error": "Busy"})
        recount.run("ingest", write(notes(1)), status=3)
        recount.run("work")
        [job] = recount.listed("work")
        assert (job["status"], job["attempts"], len(service.requests)) == ("pending", 1, 1)
        assert "Busy" in job["reason"]
        assert job["not_before"]

    @pytest.mark.parametrize(("lease_ms", "taken_over"), [(600_000, 0), (100, 1)])
    def test_a_leased_job_is_done_once(self, recount, write, service, eventually, lease_ms, taken_over):
        recount.settings |= {"work.lease_ms": lease_ms, "ingest.threads": 1}
        release = hold_first_request(service)
        with recount.start("ingest", write(notes(1)), "--json") as slow:
            eventually(lambda: service.requests)
            assert recount.listed("work")[0]["status"] == "leased"
            time.sleep(0.1)
            assert recount.json("work")["embedded"] == taken_over
            release.set()
            assert json.loads(slow.communicate()[0])["embedded"] == 1 - taken_over
        recount.run("check")

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
    def test_the_job_of_a_stopped_worker_is_free_at_once(self, recount, write, service, eventually, stop):
        release = hold_first_request(service)
        with recount.start("ingest", write(notes(1))) as process:
            eventually(lambda: service.requests)
            process.send_signal(stop)
            process.communicate(timeout=10)
        release.set()
        assert recount.json("work")["embedded"] == 1


class TestWaitingFiles:
    def test_a_file_without_a_converter_waits_and_is_no_failure(self, recount, write):
        folder = write({"a.xyz": b"\0\1\2"})
        for _ in range(2):
            assert recount.ingest(folder)["materials"]["delayed"] == 1
        [job] = recount.listed("work")
        assert (job["stage"], job["status"], job["source"]) == ("convert", "waiting", str(folder / "a.xyz"))
        assert "no converter for .xyz" in job["reason"]

    def test_it_goes_through_from_the_stores_copy_once_there_is_one(self, recount, write):
        folder = write({"a.xyz": b"\0" * 20 + b"<p>A quince.</p>"})
        assert recount.ingest(folder)["materials"]["delayed"] == 1
        (folder / "a.xyz").unlink()
        # The row that a release with no converter for HTML would have left.
        recount.sql("UPDATE materials SET source = replace(source, '.xyz', '.html'), recipe = 'earlier'")
        assert recount.json("work")["materials"]["processed"] == 1
        assert (recount.found("quince"), recount.listed("work")) == (["a.html"], [])

    def test_a_file_past_a_limit_goes_through_with_its_metadata_once_that_is_raised(self, recount, write):
        recount.settings["limits.whole_file_mb"] = 1
        folder = write({"a.html": "<p>A quince.</p>" + " " * 2_000_000})
        recount.ingest(folder, "--meta", "client=Acme", "--role", "owner", status=3)
        assert "limits.whole_file_mb" in recount.listed("work")[0]["reason"]
        assert recount.json("work")["materials"]["failed"] == 0
        recount.run("retry")
        assert recount.json("work", status=3)["materials"]["failed"] == 1
        recount.settings["limits.whole_file_mb"] = 3
        recount.run("work")
        assert recount.found("quince", "--where", "client=Acme", "--where", "role=owner") == ["a.html"]
        assert recount.ingest(folder)["materials"]["unchanged"] == 1


class TestRemember:
    def test_the_same_key_replaces_and_the_same_text_is_one_note(self, recount):
        first = recount.json("remember", "The code is", "4711.", "--key", "gate")
        assert "Replaced" in recount.run("remember", "The code is 1234.", "--key", "gate").stdout
        assert [hit["text"].strip() for hit in recount.search("gate")] == ["The code is 1234."]
        assert recount.json("show", "gate")["id"] == first["id"]
        assert recount.json("remember", "A fig.")["id"] == recount.json("remember", "A fig.")["id"]
        assert len(recount.listed("documents")) == 2

    def test_an_empty_note_is_wrong_usage(self, recount):
        recount.run("remember", " ", status=2)

    def test_a_note_gets_its_vector_without_waiting_for_the_backlog(self, recount, write, service):
        recount.settings["ingest.threads"] = 1
        recount.run("stage", write(notes(100)))
        assert recount.json("remember", "quince")["pending"]["embed"] > 0
        assert recount.search("quince", "--by", "meaning")[0]["text"].strip() == "quince"
