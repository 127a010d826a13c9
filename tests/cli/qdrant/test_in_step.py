"""A collection follows the store through edits, faults and interruptions, and what is not ours stays."""

import json
import shutil
import signal
import threading

import pytest
from local_qdrant import KEY, is_upsert, refusal
from qdrant_client import models

pytest_plugins = ["local_qdrant"]

NOTES = {
    "boiler.md": "# Service\n\nThe boiler is serviced in October.\n\n# Leak\n\nIt leaked in March.",
    "cat.md": "Our cat eats only tuna.",
    "flight.md": "The flight to Lisbon was late.",
}
# More passages than one request takes.
LONG = {"long.md": "".join(f"# Day {day}\n\nEntry number {day}.\n\n" for day in range(300))}


def counts(report):
    return {key: report[key] for key in ("sent", "unchanged", "removed", "waiting") if report[key]}


def assert_in_step(recount, qdrant):
    passages = sorted((row["document"], row["text"]) for row in recount.rows("passages"))
    payloads = [point.payload for point in qdrant.points()]
    assert sorted((one["metadata"]["document_id"], one["page_content"]) for one in payloads) == passages


def fail_second_upsert(qdrant):
    qdrant.fault = lambda request: is_upsert(request) and len(qdrant.upserts()) > 1 and refusal(503, "Away")


@pytest.fixture
def notes(ingest, qdrant):
    folder = ingest(NOTES)
    assert counts(qdrant.export()) == {"sent": 3}
    return folder


def test_unchanged_documents_send_nothing(recount, notes, ingest, qdrant, service):
    ingest(NOTES)
    service.embedded.clear()
    assert counts(qdrant.export()) == {"unchanged": 3}
    assert (qdrant.changes(), service.embedded) == ([], [])
    assert "0 documents sent as 0 points, 3 unchanged, 0 removed" in recount.run(*qdrant.command).stdout


def test_an_edit_replaces_that_documents_points_alone(recount, notes, ingest, qdrant):
    ingest({"boiler.md": "The boiler is new."})
    report = qdrant.export()
    assert (counts(report), report["points_sent"]) == ({"sent": 1, "unchanged": 2}, 1)
    assert_in_step(recount, qdrant)


def test_new_metadata_reaches_the_points(notes, ingest, qdrant):
    ingest({}, "--meta", "fiscal_year=2024")
    assert counts(qdrant.export()) == {"sent": 3}
    assert [point.payload["metadata"]["fiscal_year"] for point in qdrant.points()] == [[2024]] * 4


def test_what_is_deleted_withdrawn_or_forgotten_loses_its_points(recount, notes, ingest, qdrant):
    (notes / "flight.md").unlink()
    ingest({})
    recount.run("withdraw", notes / "cat.md")
    assert qdrant.name in recount.run("forget", notes / "boiler.md", "--yes").stdout
    assert counts(qdrant.export()) == {"removed": 3}
    assert qdrant.points() == []
    recount.run("withdraw", "--undo", notes / "cat.md")
    ingest({})
    qdrant.export()
    assert list(qdrant.texts()) == ["cat.md"]


def test_point_ids_are_the_same_from_a_new_store(recount, notes, ingest, qdrant):
    before = [point.id for point in qdrant.points()]
    shutil.rmtree(recount.store)
    ingest({})
    assert qdrant.export()["notes"] == []
    assert [point.id for point in qdrant.points()] == before


def test_the_points_of_others_stay(recount, notes, write, qdrant):
    theirs = {"page_content": "Theirs.", "metadata": {"source": "/", "file_name": "theirs.md"}}
    qdrant.client.upsert(qdrant.name, [models.PointStruct(id=1, vector={"": [1.0] * 512}, payload=theirs)])
    recount.store = recount.store.with_name("other")
    recount.ingest(write({"other.md": "From another store."}, "elsewhere"), "--through", "embed")
    [note] = qdrant.export()["notes"]
    assert "other stores, which are left alone: 4." in note
    assert qdrant.texts().keys() == {*NOTES, "theirs.md", "other.md"}


def test_lost_points_and_a_lost_collection_come_back(recount, notes, qdrant):
    second = models.FieldCondition(key="metadata.chunk_index", match=models.MatchValue(value=1))
    qdrant.client.delete(qdrant.name, models.Filter(must=[second]))
    assert qdrant.export()["points_sent"] == 1
    assert_in_step(recount, qdrant)
    qdrant.client.delete_collection(qdrant.name)
    assert counts(qdrant.export()) == {"sent": 3}
    assert_in_step(recount, qdrant)


def test_an_edited_document_loses_its_old_points_while_it_waits_for_vectors(recount, notes, ingest, qdrant):
    ingest({"cat.md": "Our cat eats salmon now."}, through="index")
    assert counts(qdrant.export(status=3)) == {"unchanged": 2, "waiting": 1}
    assert "cat.md" not in qdrant.texts()
    recount.run("work", "--through", "embed")
    qdrant.export()
    assert_in_step(recount, qdrant)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_export_goes_on_where_it_was(recount, ingest, qdrant, ending):
    ingest(LONG)
    arrived = threading.Event()

    def hang(request):
        if is_upsert(request) and len(qdrant.upserts()) == 2:
            arrived.set()
            qdrant.closing.wait()
            return refusal(503, "Away")
        return None

    qdrant.fault = hang
    process = recount.start(*qdrant.command)
    assert arrived.wait(60)
    process.send_signal(ending)
    process.communicate(timeout=30)
    there = len(qdrant.points())
    assert 0 < there < 300
    assert qdrant.export()["points_sent"] == 300 - there
    assert_in_step(recount, qdrant)


@pytest.mark.parametrize("change", ["edit", "forget"])
def test_half_a_document_goes_once_it_is_outdated(recount, ingest, qdrant, change):
    folder = ingest(LONG)
    fail_second_upsert(qdrant)
    assert "HTTP 503 (Away)" in recount.run(*qdrant.command, status=1).stderr
    assert qdrant.points()
    if change == "edit":
        ingest({"long.md": "Short now."})
    else:
        recount.run("forget", folder / "long.md", "--yes")
    qdrant.export()
    assert_in_step(recount, qdrant)


def test_a_document_that_is_forgotten_during_the_export_does_not_stay(recount, ingest, qdrant):
    folder = ingest(LONG)

    def forget(request):
        if is_upsert(request) and len(qdrant.upserts()) == 1:
            recount.run("forget", folder / "long.md", "--yes")

    qdrant.fault = forget
    qdrant.export(status=3)
    assert qdrant.upserts()
    assert qdrant.points() == []


def test_a_lost_answer_is_tried_again_without_harm(recount, ingest, qdrant):
    ingest(NOTES)
    seen = set()

    def lose_first_answer(request):
        if (request.path, request.body) in seen:
            return None
        seen.add((request.path, request.body))
        qdrant.backend(request)
        return refusal(502, "Bad gateway")

    qdrant.fault = lose_first_answer
    assert counts(qdrant.export()) == {"sent": 3}
    qdrant.fault = lambda request: None
    assert_in_step(recount, qdrant)


def test_requests_stay_under_qdrants_limit(recount, ingest, qdrant):
    # Each of its points repeats the metadata.
    ingest({"long.md": f"---\nabstract: {'x' * 45_000}\n---\n{LONG['long.md']}"})
    qdrant.export()
    assert max(len(request.body) for request in qdrant.upserts()) < 8.01 * 2**20


@pytest.mark.parametrize("answer", [refusal(413, "Too large"), refusal(400, "JSON is larger than allowed")])
def test_a_lower_limit_is_found_and_what_cannot_fit_is_named(ingest, qdrant, answer):
    folder = ingest(NOTES | {"huge.md": f"---\nabstract: {'x' * 9000}\n---\nHuge."})
    qdrant.fault = lambda request: len(request.body) > 6000 and answer
    report = qdrant.export(status=3)
    assert counts(report) == {"sent": 3}
    assert [document["source"] for document in report["left_out"]] == [str(folder / "huge.md")]
    assert qdrant.texts().keys() == NOTES.keys()


def test_a_window_that_the_embedder_refuses_holds_up_no_other_document(recount, notes, qdrant, service):
    before = qdrant.texts()
    recount.settings["splitter.strategy"] = "recursive"
    busy = [(429, {"error": "Slow down"})]
    service.fault = lambda request: (
        busy.pop() if busy else b"boiler" in request.body and (400, {"error": "Long"})
    )
    done = recount.run(*qdrant.command, status=3)
    assert "2 documents sent" in done.stdout
    assert f"Left out {notes / 'boiler.md'}" in done.stderr
    assert "splitter.chunk_size" in done.stderr
    assert qdrant.texts() == before


def test_the_key_comes_from_the_environment_and_is_never_shown(recount, ingest, qdrant):
    ingest(NOTES)
    qdrant.fault = lambda request: (
        request.authorization != f"Bearer {KEY}" and refusal(401, request.authorization)
    )
    recount.settings["export.qdrant.api_key_env"] = "OTHER_KEY"
    recount.env["OTHER_KEY"] = "wrong-but-still-secret"
    complaint = recount.run(*qdrant.command, status=1).stderr
    assert "OTHER_KEY" in complaint
    assert "wrong-but-still-secret" not in complaint
    del recount.settings["export.qdrant.api_key_env"]
    assert counts(qdrant.export()) == {"sent": 3}


@pytest.mark.parametrize(
    ("vectors", "complaint"),
    [
        (
            models.VectorParams(size=8, distance="Cosine"),
            "vectors of 8 dimensions, and the embedder's have 512",
        ),
        (models.VectorParams(size=512, distance="Euclid"), "by Euclid"),
        ({"text": models.VectorParams(size=512, distance="Cosine")}, "no unnamed vector"),
    ],
)
def test_a_collection_with_other_vectors_is_refused_and_untouched(
    recount, ingest, qdrant, vectors, complaint
):
    ingest(NOTES)
    qdrant.client.create_collection(qdrant.name, vectors)
    qdrant.requests.clear()
    assert complaint in recount.run(*qdrant.command, status=2).stderr
    assert [request.method for request in qdrant.requests] == ["GET"]


def test_a_collection_without_a_sparse_vector_gets_dense_ones(recount, ingest, qdrant):
    ingest(NOTES)
    qdrant.client.create_collection(qdrant.name, {"": models.VectorParams(size=512, distance="Cosine")})
    [note] = qdrant.export()["notes"]
    assert "no hybrid search" in note
    assert_in_step(recount, qdrant)


def test_another_embedder_replaces_every_vector(recount, notes, qdrant):
    before = [point.vector[""] for point in qdrant.points()]
    recount.settings["embedding.model"] = "second"
    assert counts(qdrant.export(status=3)) == {"waiting": 3}
    assert [point.vector[""] for point in qdrant.points()] == before
    recount.run("work", "--through", "embed")
    assert counts(qdrant.export()) == {"sent": 3}
    assert_in_step(recount, qdrant)
    assert all(point.vector[""] not in before for point in qdrant.points())


def test_what_is_forgotten_goes_even_without_an_embedder(recount, notes, qdrant):
    recount.run("forget", notes / "cat.md", "--yes")
    recount.settings["embedding.provider"] = "none"
    assert "needs vectors" in recount.run(*qdrant.command, status=2).stderr
    assert list(qdrant.texts()) == ["boiler.md", "flight.md"]


def test_a_configured_collection_follows_every_change(recount, write, qdrant):
    qdrant.follow()
    folder = write(NOTES)
    [report] = recount.ingest(folder)["exports"]
    assert counts(report) == {"sent": 3}
    assert "1 document sent as 1 point" in recount.run("remember", "The gate code is new.").stdout
    assert recount.json("forget", folder / "cat.md", "--yes")["exported_collections"] == []
    assert_in_step(recount, qdrant)
    assert counts(recount.json("export", "qdrant")) == {"unchanged": 3}


def test_a_collection_that_is_away_fails_no_ingest_and_catches_up(recount, write, qdrant):
    qdrant.follow()
    qdrant.fault = lambda request: refusal(503, "Away")
    folder = write(NOTES)
    assert "is out of date" in recount.run("ingest", folder, status=3).stderr
    assert recount.found("tuna", "--by", "keyword") == ["cat.md"]
    qdrant.fault = lambda request: None
    recount.run("work")
    assert_in_step(recount, qdrant)


def test_a_watched_folder_is_followed(recount, write, qdrant, eventually):
    def sent():
        return [point for request in qdrant.upserts() for point in json.loads(request.body)["points"]]

    qdrant.follow()
    with recount.start("ingest", write(NOTES), "--watch", "--through", "embed") as process:
        try:
            eventually(lambda: len(sent()) == 4)
            write({"cat.md": "Our cat eats salmon now."})
            eventually(lambda: qdrant.texts().get("cat.md") == ["Our cat eats salmon now."])
        finally:
            process.send_signal(signal.SIGINT)
