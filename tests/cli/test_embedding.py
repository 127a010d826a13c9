"""Where vectors come from: the default model, the hub, a folder and a server, and what each fault does."""

import itertools
import json
import os
import signal
from contextlib import closing

import pytest
from embedding_servers import COMMIT, GRAPH, KEY, Hub, tiny_model
from faults import beside, struck

NOTES = {
    "boiler.md": "The boiler is serviced every October by the plumber.",
    "cat.md": "Our cat refuses to eat anything but tuna.",
    "flight.md": "The flight to Lisbon was delayed by six hours.",
}
WORDS = ["boiler", "cat", "flight"]


@pytest.fixture
def notes(write):
    return write(NOTES)


@pytest.fixture
def hub(recount, tmp_path):
    with closing(Hub(tiny_model(WORDS))) as server:
        recount.settings = {"embedding.model": "maker/tiny"}
        recount.env = {"HF_ENDPOINT": server.url, "HF_HUB_CACHE": str(tmp_path / "hub")}
        recount.env |= {"HF_HUB_OFFLINE": "", "HF_TOKEN": KEY}
        server.folder = tmp_path / "hub/models--maker--tiny"
        yield server


def jobs(recount):
    return recount.json("list", "work")["work"]


def assert_finds_by_meaning(recount):
    for word in WORDS:
        assert recount.found(word, "--by", "meaning")[0] == f"{word}.md"
    assert jobs(recount) == []


def assert_vectors_wait(recount, notes, cause):
    done = recount.run("ingest", notes)
    assert cause in done.stdout + done.stderr
    assert recount.found("tuna") == ["cat.md"]
    answer = recount.json("search", "tuna", "--by", "meaning")
    assert (answer["empty"], answer["pending"]["embed"]) == ("not_processed", 3)
    [job] = jobs(recount)
    assert job["status"] == "waiting"
    assert cause in job["reason"]
    assert KEY not in done.stdout + done.stderr + job["reason"]


def test_the_default_model_finds_a_paraphrase(recount, notes):
    recount.settings = {}
    summary = recount.ingest(notes)
    assert summary["pending"]["embed"] == 0, summary["notes"]
    for query, name in [
        ("picky pet", "cat.md"),
        ("late airplane", "flight.md"),
        ("heating repair", "boiler.md"),
    ]:
        assert recount.found(query, "--by", "keyword") == []
        assert recount.found(query)[0] == name


class TestHub:
    def test_a_model_comes_once_into_the_standard_cache(self, recount, notes, hub):
        recount.ingest(notes)
        assert (hub.folder / "refs/main").read_text() == COMMIT
        graph = hub.folder / "snapshots" / COMMIT / GRAPH
        assert graph.read_bytes() == hub.files[GRAPH]
        assert graph.resolve().parent == hub.folder / "blobs"
        hub.requests.clear()
        assert_finds_by_meaning(recount)
        assert hub.requests == []

    def test_the_token_goes_to_the_hub_alone(self, recount, notes, hub):
        recount.ingest(notes)
        assert {request.authorization for request in hub.requests} == {f"Bearer {KEY}"}
        assert {request.authorization for request in hub.storage.requests} == {None}

    @pytest.mark.parametrize(
        ("damage", "cause"),
        [(lambda whole: whole[:100], "No whole answer"), (lambda whole: whole[::-1], "checksum")],
        ids=["truncated", "corrupt"],
    )
    def test_a_damaged_download_is_not_kept(self, recount, notes, hub, damage, cause):
        hub.storage.send = damage
        assert_vectors_wait(recount, notes, cause)
        assert [blob.read_bytes() for blob in (hub.folder / "blobs").iterdir()] == [
            hub.files["tokenizer.json"]
        ]
        hub.storage.send = lambda whole: whole
        recount.run("work")
        assert_finds_by_meaning(recount)

    def test_a_file_that_was_cut_in_the_cache_is_named_and_comes_again(self, recount, notes, hub):
        beside(recount, "other").ingest(notes)
        graph = hub.folder / "snapshots" / COMMIT / GRAPH
        os.truncate(graph, 100)
        assert_vectors_wait(recount, notes, "delete it")
        graph.unlink()
        recount.run("work")
        assert_finds_by_meaning(recount)

    @pytest.mark.in_folder
    @pytest.mark.parametrize("fault", ["kill", "fill"])
    def test_a_download_can_break_off_at_any_write(self, recount, notes, hub, tmp_path, fault):
        for step in itertools.count():
            trial = beside(recount, f"store-{step}")
            trial.env = recount.env | {"HF_HUB_CACHE": str(cache := tmp_path / f"hub-{step}")}
            done = struck(trial, fault, step, writing=cache).run("ingest", notes, status=None)
            if done.returncode == 0 and "No space left" not in done.stdout + done.stderr:
                break
            trial.run("work")
            assert_finds_by_meaning(trial)
        assert step >= 3

    def test_with_no_network_the_vectors_wait(self, recount, notes, hub):
        hub.close()
        assert_vectors_wait(recount, notes, "Cannot reach")

    def test_offline_mode_asks_nothing(self, recount, notes, hub):
        recount.env["HF_HUB_OFFLINE"] = "1"
        assert_vectors_wait(recount, notes, "HF_HUB_OFFLINE")
        assert hub.requests == []

    def test_an_unknown_model_is_named(self, recount, notes, hub):
        recount.settings["embedding.model"] = "maker/tinny"
        assert_vectors_wait(recount, notes, "maker/tinny. The hub has no such model")

    def test_another_kind_of_tokenizer_is_refused_before_the_long_download(self, recount, notes, hub):
        hub.files["tokenizer.json"] = json.dumps({"model": {"type": "Unigram"}}).encode()
        assert "Unigram" in recount.run("ingest", notes, status=2).stderr
        assert hub.storage.requests == []

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
    def test_a_stopped_download_is_done_by_the_next_run(self, recount, notes, hub, eventually, stop):
        hub.storage.send = lambda whole: hub.storage.closing.wait() and whole
        with recount.start("ingest", notes) as process:
            eventually(hub.storage.downloads)
            process.send_signal(stop)
            process.communicate(timeout=10)
        hub.storage.send = lambda whole: whole
        recount.run("work")
        assert_finds_by_meaning(recount)
        assert list(hub.folder.rglob("*.incomplete")) == []

    def test_two_programs_share_one_download(self, recount, notes, hub, tmp_path):
        hub.storage.send = lambda whole: hub.storage.closing.wait(0.5) or whole
        with recount.start("ingest", notes, "--json") as first:
            recount.store = tmp_path / "second store"
            assert recount.ingest(notes)["embedded"] == 3
            assert json.loads(first.communicate()[0])["embedded"] == 3
        assert hub.storage.downloads() == 1


class TestFolder:
    def test_a_model_is_known_by_its_files_and_not_by_its_place(self, recount, notes, write):
        recount.settings = {"embedding.model": write(tiny_model(WORDS), "model")}
        assert recount.ingest(notes)["embedded"] == 3
        recount.settings = {"embedding.model": write(tiny_model(WORDS), "moved")}
        assert recount.json("work")["embedded"] == 0
        write(tiny_model(WORDS[::-1]), "moved")
        assert recount.json("work")["embedded"] == 3
        assert_finds_by_meaning(recount)

    def test_a_damaged_file_is_named(self, recount, notes, write):
        recount.settings = {"embedding.model": write(tiny_model(WORDS) | {GRAPH: "not a model"}, "model")}
        assert_vectors_wait(recount, notes, GRAPH)

    def test_a_missing_folder_is_wrong_usage(self, recount, notes, tmp_path):
        recount.settings = {"embedding.model": tmp_path / "absent"}
        assert "no such folder" in recount.run("ingest", notes, status=2).stderr


class TestService:
    def test_it_gets_the_key_and_the_prefixes(self, recount, notes, service):
        recount.settings |= {"embedding.query_prefix": "query: ", "embedding.passage_prefix": "passage: "}
        recount.ingest(notes)
        assert {text[:9] for text in service.embedded} == {"passage: "}
        assert_finds_by_meaning(recount)
        assert service.embedded[-1] == "query: flight"
        assert {request.authorization for request in service.requests} == {f"Bearer {KEY}"}

    def test_a_passing_fault_costs_only_a_pause(self, recount, notes, service):
        service.fault = lambda _: len(service.requests) < 3 and (429, {})
        assert recount.ingest(notes)["embedded"] == 3

    @pytest.mark.parametrize(
        ("answer", "attempts", "cause"),
        [
            ((429, {"error": {"message": "Slow down"}}), 3, "HTTP 429 (Slow down)"),
            ((500, {"error": "Out of memory"}), 3, "HTTP 500 (Out of memory)"),
            ((400, {"error": "Too long"}), 1, "HTTP 400 (Too long)"),
            ((200, {"data": []}), 3, "0 vectors for 3 texts"),
            ((200, {"data": [{"index": 1, "embedding": [1]}] * 3}), 3, "repeated index"),
            ((200, {"data": [{"embedding": [0, 0]}] * 3}), 3, "zero"),
            ((200, {"data": [{"embedding": [1] * size} for size in (1, 2, 3)]}), 3, "different lengths"),
        ],
    )
    def test_a_lasting_fault_is_a_dead_letter_until_retry(
        self, recount, notes, service, answer, attempts, cause
    ):
        service.fault = lambda _: answer
        recount.run("ingest", notes, status=3)
        [job] = jobs(recount)
        assert (job["status"], len(service.requests)) == ("dead", attempts)
        assert cause in job["reason"]
        service.fault = lambda _: None
        assert recount.json("work", status=None)["embedded"] == 0
        recount.run("retry")
        recount.run("work")
        assert_finds_by_meaning(recount)

    def test_a_bad_key_waits_and_is_never_shown(self, recount, notes, service):
        refusal = (401, {"error": {"message": f"Incorrect key: {KEY}"}})
        service.fault = lambda request: request.authorization != "Bearer right" and refusal
        assert_vectors_wait(recount, notes, "Check the key in SERVICE_KEY")
        recount.env["SERVICE_KEY"] = "right\n"
        recount.run("work")
        assert_finds_by_meaning(recount)

    def test_a_key_given_in_place_of_its_variable_is_never_shown(self, recount, notes, service):
        recount.settings["embedding.api_key_env"] = KEY
        assert_vectors_wait(recount, notes, "embedding.api_key_env")

    def test_a_wrong_address_waits(self, recount, notes, service):
        recount.settings["embedding.base_url"] = service.url
        assert_vectors_wait(recount, notes, "usually ends in /v1")

    def test_keywords_answer_while_it_is_down(self, recount, notes, service):
        recount.ingest(notes)
        service.close()
        answer = recount.json("search", "tuna")
        assert len(answer["results"]) == 1
        assert "Cannot reach" in " ".join(answer["notes"])

    def test_a_change_of_model_resumes_and_never_mixes(self, recount, write, service):
        recount.settings["ingest.threads"] = 1
        recount.ingest(write({f"{n}.md": f"item{n}" for n in range(150)}))
        recount.settings["embedding.model"] = "second"
        assert recount.json("search", "item7", "--by", "meaning")["empty"] == "not_processed"

        service.embedded.clear()
        service.fault = lambda _: len(service.embedded) >= 64 and (401, {})
        assert recount.json("work")["pending"]["embed"] == 150 - 64
        service.fault = lambda _: None
        done = {text.split()[-1] for text in service.embedded}
        assert {hit["text"].strip() for hit in recount.search("item7", "--by", "meaning", "-k", 150)} == done

        assert recount.json("work")["embedded"] == 150 - 64
        assert recount.found("item7", "--by", "meaning")[0] == "7.md"
