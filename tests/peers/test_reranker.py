"""The real cross-encoder, exported as the manual says, scores as it does in sentence-transformers."""

import json
import runpy
import subprocess

import pytest
from conftest import ROOT
from sentence_transformers import CrossEncoder

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
NOTES = [
    "The kiln was repaired on 3 March, after its element burnt out.",
    "Kiln, kiln, kiln: when was the word first used, and when was it repaired in the dictionary?",
    "Ångström's naïve kiln stood in ŁÓDŹ, 東京の天気は晴れです。",
    "The committee met again to weigh the cost of a kiln. " * 12,
]


@pytest.mark.filterwarnings("ignore")  # PyTorch's exporter has many.
def test_scores_are_those_of_sentence_transformers(tmp_path):
    runpy.run_path(ROOT / "tools/export_reranker.py")["export"](MODEL, tmp_path / "model")
    (tmp_path / "notes").mkdir()
    for number, note in enumerate(NOTES):
        (tmp_path / f"notes/{number}.txt").write_text(note)
    program = [ROOT / "build/bin/recount", "--store", tmp_path / "store", "--json"]
    program += ["--set", "embedding.provider=none", "--set", f"rerank.model={tmp_path / 'model'}"]
    subprocess.run([*program, "ingest", tmp_path / "notes"], check=True, capture_output=True)

    peer = CrossEncoder(MODEL, device="cpu")
    # The second is cut to fit the model's window.
    for query in ("when was the kiln repaired", "who mended the kiln " * 150):
        results = json.loads(subprocess.check_output([*program, "search", query, "--rerank"]))["results"]
        logits = peer.predict([(query, result["text"]) for result in results], convert_to_tensor=True)
        assert len(results) == len(NOTES)
        assert [result["score"] for result in results] == pytest.approx(logits.sigmoid().tolist(), rel=2e-3)
