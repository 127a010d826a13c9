"""Vectors agree with those of sentence-transformers, and the model cache with that of the hub's client."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download, scan_cache_dir
from sentence_transformers import SentenceTransformer

MODEL = "Xenova/all-MiniLM-L6-v2"


def cosines(answer, peer, texts):
    return (np.array(answer["vectors"]) * peer.encode(texts)).sum(axis=1)


@pytest.fixture
def peer():
    return SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")


@pytest.fixture
def float_folder(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    for file in ("tokenizer.json", "onnx/model.onnx"):
        shutil.copy(hf_hub_download(MODEL, file), folder)
    return folder


def test_the_default_int8_model_is_close(embed_texts, peer, texts):
    agreement = cosines(embed_texts("vectors", texts, "", 2), peer, texts)
    assert agreement.min() > 0.97
    assert agreement.mean() > 0.985


def test_a_float_model_is_equal(embed_texts, peer, texts, float_folder):
    answer = embed_texts("vectors", texts, float_folder, 1)
    assert cosines(answer, peer, texts) == pytest.approx(1, abs=1e-5)


def test_pooling_and_window_come_from_the_folder(embed_texts, peer, texts, float_folder):
    before = embed_texts("vectors", [], float_folder, 1)["generation"]
    peer.max_seq_length = 32
    peer[1].pooling_mode_mean_tokens, peer[1].pooling_mode_cls_token = False, True
    peer.save(str(float_folder))
    answer = embed_texts("vectors", texts, float_folder, 1)
    assert cosines(answer, peer, texts) == pytest.approx(1, abs=1e-5)
    assert answer["generation"] != before


def test_a_step_that_we_lack_is_refused(embed_texts, float_folder):
    (float_folder / "modules.json").write_text(json.dumps([{"type": "sentence_transformers.models.Dense"}]))
    with pytest.raises(RuntimeError, match="Dense, which Recount lacks"):
        embed_texts("vectors", ["text"], float_folder, 1)


def test_a_vector_depends_on_neither_batch_nor_thread(embed_texts, texts):
    together = embed_texts("vectors", texts * 3, "", 3)["vectors"]
    assert together == [embed_texts("vectors", [text], "", 1)["vectors"][0] for text in texts] * 3


def test_the_hubs_client_reads_what_we_download(embed_texts, tmp_path, monkeypatch):
    cache = tmp_path / "hub"
    monkeypatch.setenv("HF_HUB_CACHE", str(cache))
    generation = embed_texts("vectors", [], "", 1)["generation"]
    scan = scan_cache_dir(cache)
    assert ([repo.repo_id for repo in scan.repos], scan.warnings) == ([MODEL], [])
    graph = hf_hub_download(MODEL, "onnx/model_quantized.onnx", cache_dir=cache, local_files_only=True)

    copy = shutil.copytree(Path(graph).parent.parent, tmp_path / "copy")
    assert embed_texts("vectors", [], copy, 1)["generation"] == generation
