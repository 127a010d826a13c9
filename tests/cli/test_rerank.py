"""`search --rerank`, with a cross-encoder whose scores are known. tests/peers has the real one."""

import math
from contextlib import closing

import pytest
from embedding_servers import Hub, tiny_model, tiny_reranker

WEIGHTS = {"gold": 2, "silver": 1, "lead": -1}
# Keywords put them in this order.
NOTES = {
    "lead.md": "kiln kiln kiln kiln lead",
    "plain.md": "kiln kiln kiln and more",
    "silver.txt": "kiln kiln and more silver",
    "gold.md": "kiln and much more gold",
}


@pytest.fixture(autouse=True)
def notes(recount, write):
    recount.settings["rerank.model"] = write(tiny_reranker(WEIGHTS), "model")
    recount.ingest(write(NOTES))


def test_results_take_the_models_order_and_probabilities_only_on_request(recount):
    assert recount.found("kiln") == list(NOTES)
    assert recount.found("kiln", "--rerank") == list(NOTES)[::-1]
    scores = [result["score"] for result in recount.search("kiln", "--rerank")]
    assert scores == pytest.approx([1 / (1 + math.exp(-logit)) for logit in (2, 1, 0, -1)], abs=1e-4)


def test_it_reads_the_candidates_before_the_top_is_cut_and_after_filters(recount):
    assert recount.found("kiln", "--rerank", "-k", 1) == ["gold.md"]
    assert recount.found("kiln", "--rerank", "--where", "file_type=txt") == ["silver.txt"]
    assert recount.json("search", "nothing", "--rerank")["empty"] == "no_match"


def test_results_beyond_the_candidates_follow_in_their_first_order(recount):
    recount.settings["rerank.candidates"] = 2
    assert recount.found("kiln", "--rerank") == ["plain.md", "lead.md", "silver.txt", "gold.md"]
    scores = [result["score"] for result in recount.search("kiln", "--rerank")]
    assert scores == sorted(scores, reverse=True)


def test_it_reads_the_heading_and_survives_a_long_query(recount, write):
    recount.ingest(write({"headed.md": "---\ntitle: Gold gold\n---\nkiln and nothing else at all"}))
    assert recount.found("kiln " + "word " * 1000, "--rerank")[0] == "headed.md"


def test_claims_are_reranked(recount):
    for metal in WEIGHTS:
        recount.run("remember", f"Mara Quill bought a kiln made of {metal} in Leeds.")
    found = recount.search("Mara Quill", "--in", "claims", "--rerank")
    assert [metal for claim in found for metal in WEIGHTS if metal in claim["text"]] == list(WEIGHTS)


def test_a_server_reranks(serve):
    [best] = serve().call("search", query="kiln", rerank=True, k=1)["results"]
    assert best["text"] == NOTES["gold.md"]


def test_the_model_is_downloaded_at_first_use(recount, tmp_path):
    with closing(Hub(tiny_reranker(WEIGHTS))) as hub:
        recount.env = {"HF_ENDPOINT": hub.url, "HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": ""}
        recount.settings["rerank.model"] = "maker/other"
        assert recount.found("kiln") == list(NOTES)
        assert hub.requests == []
        assert "rerank.model" in recount.run("search", "kiln", "--rerank", status=1).stderr
        recount.settings["rerank.model"] = "maker/tiny"
        for _ in range(2):
            assert recount.found("kiln", "--rerank")[0] == "gold.md"
        assert hub.storage.downloads() == 1


def test_an_embedding_model_is_refused(recount, write):
    recount.settings["rerank.model"] = write(tiny_model(["kiln"]), "embedder")
    assert "no cross-encoder" in recount.run("search", "kiln", "--rerank", status=1).stderr
