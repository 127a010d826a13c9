"""Claims while their sources change and their workers are stopped."""

import os
import random
import signal
import threading

import pytest
from chat_server import completion, long_note

FIELDS = ("id", "source", "text", "spans", "valid_from", "valid_to", "speaker", "extractor")


def current(recount):
    return [[claim[field] for field in FIELDS] for claim in recount.rows("claims")]


def paragraph(rng):
    when = rng.choice(["in 2019", "yesterday"])
    return f"## Part {rng.randrange(4)}\n\nAda Lee sold {rng.randrange(2, 6)} mugs to Acme {when}."


def change_a_file(rng, folder, versions):
    """Edits, deletes or reverts it. `versions` has all that any file ever held."""
    path = folder / f"{rng.randrange(3)}.md"
    action = rng.choice(["edit", "edit", "revert", "delete"])
    if action == "delete":
        path.unlink(missing_ok=True)
        return
    parts = path.read_text().split("\n\n\n") if path.exists() else [paragraph(rng) for _ in range(4)]
    at = rng.randrange(len(parts))
    parts[at : at + rng.randrange(2)] = [paragraph(rng) for _ in range(rng.randrange(1, 3))]
    versions.append(rng.choice(versions) if action == "revert" and versions else "\n\n\n".join(parts))
    path.write_text(versions[-1])
    day = 1_640_000_000 + 86_400 * len(versions)
    os.utime(path, (day, day))


@pytest.mark.parametrize("backend", ["rules", "model"])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.usefixtures("model")
def test_after_any_changes_the_current_claims_are_those_of_a_fresh_store(recount, write, backend, seed):
    if backend == "rules":
        recount.settings["claims.backend"] = "rules"
    rng, versions, kept = random.Random(seed), [], recount.store
    folder = write({"fixed.md": "Ivo Brandt lives in Bonn."})
    for step in range(18):
        change_a_file(rng, folder, versions)
        # Some rounds leave the claims undone, or their jobs waiting.
        recount.ingest(folder, "--yes", *rng.choice([(), (), ("--through", "embed"), ("--max-tokens", 1)]))
        if step % 6 == 5:
            assert recount.json("work")["pending"]["claims"] == 0
            recount.run("check")
            claims = current(recount)
            recount.store = kept.with_name(f"fresh{step}")
            recount.ingest(folder)
            assert claims == current(recount) != []
            recount.store = kept


def test_a_dead_letter_ends_with_its_text(recount, write, model):
    model.faults = [completion("No.")] * 2
    recount.ingest(write({"a.md": "Ada Lee lives in Porto."}), status=3)
    assert recount.ingest(write({"a.md": "Ada Lee lives in Bonn."}))["pending"]["claims"] == 0


@pytest.fixture
def stalled(recount, write, model):
    """An ingest of a long note whose third call is under way, and the event that lets the server answer."""
    reached, release = threading.Event(), threading.Event()

    def intercept(_):
        if len(model.requests) == 3:
            reached.set()
            release.wait(30)

    model.intercept = intercept
    process = recount.start("ingest", write({"a.md": "\n\n".join(long_note())}), "--set", "work.lease_ms=100")
    assert reached.wait(30)
    yield process, release
    release.set()
    process.kill()
    process.communicate()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stop_costs_only_the_call_under_way(recount, model, stalled, stop):
    process, _ = stalled
    process.send_signal(stop)
    process.wait(10)
    recount.run("work")
    bodies = [request.body for request in model.requests]
    assert (len(recount.rows("claims")), len(bodies) - len(set(bodies))) == (40, 1)
    recount.run("check")


def test_a_slow_call_keeps_its_job(recount, stalled):
    _, release = stalled
    release.wait(0.2)
    assert recount.json("work", timeout=10)["model_calls"] == 0


def test_no_more_is_spent_on_text_that_was_replaced_meanwhile(recount, write, model, stalled):
    process, release = stalled
    recount.ingest(write({"a.md": "Ada Lee lives in Porto."}), "--through", "embed")
    release.set()
    process.wait(10)
    assert (len(model.requests), recount.rows("claims")) == (3, [])


@pytest.mark.usefixtures("model")
def test_one_budget_holds_through_the_rounds_of_a_watch(recount, write, eventually):
    def calls():
        return sum(row["calls"] for row in recount.json("status")["model_calls"])

    folder = write({"0.md": "Kiln 0 is in Porto."})
    process = recount.start("ingest", folder, "--watch", "--max-tokens", 3600)
    try:
        eventually(lambda: recount.rows("claims"))
        write({f"{n}.md": f"Kiln {n} is in Porto." for n in range(1, 5)})
        eventually(lambda: len(recount.rows("documents")) == 5)
        assert any("--max-tokens" in line for line in process.stderr)
    finally:
        process.terminate()
        process.communicate()
    assert 2 <= calls() <= 3600 // 750  # The scripted server counts 750 tokens a call.
