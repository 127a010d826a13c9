"""Runs one peer for documents.py, in the environment of `make bench-peers`, and prints a `Work` as JSON.

usage: peers.py PEER INPUT SCRATCH

Each function imports and loads all that it needs before it starts its clock.
"""

import importlib
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FASTEMBED_MODEL = "Qdrant/all-MiniLM-L6-v2-onnx"
OUR_MODEL = "Xenova/all-MiniLM-L6-v2"
WINDOW = 256
# RAGWire's default is 10,000. The model would see a tenth of each chunk, and the few tokens that are left
# would bear the whole cost of converting.
CHUNK_CHARACTERS = 1000


@dataclass
class Work:
    seconds: float
    tokens: int = 0
    weights: str = ""


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def count_tokens(model: Any) -> list[int]:
    """The list receives the tokens of each batch that reaches the network, without padding."""
    counts: list[int] = []
    model[0].auto_model.register_forward_pre_hook(
        lambda _module, _args, inputs: counts.append(int(inputs["attention_mask"].sum())), with_kwargs=True
    )
    return counts


def markitdown(folder: Path, _scratch: Path) -> Work:
    from ragwire import MarkItDownLoader, get_markdown_splitter

    loader, splitter = MarkItDownLoader(), get_markdown_splitter()

    def split_all() -> None:
        for file in sorted(folder.iterdir()):
            loaded = loader.load(file)
            if not loaded["success"]:
                raise SystemExit(f"MarkItDown failed on {file.name}: {loaded['error']}")
            splitter.split_text(loaded["text_content"])

    return Work(seconds_of(split_all))


def ragwire(folder: Path, scratch: Path) -> Work:
    # First, or a wheel loads the system's C++ library, which can be too old for this PyTorch.
    importlib.import_module("torch")
    from ragwire import RAGWire

    settings = {
        "splitter": {"chunk_size": CHUNK_CHARACTERS, "chunk_overlap": 0},
        "embeddings": {"provider": "huggingface", "model_name": MODEL, "model_kwargs": {"device": "cpu"}},
        "llm": {"provider": "ollama", "model": "unused"},
        "vectorstore": {"url": str(scratch / "qdrant"), "use_sparse": False},
    }
    (scratch / "ragwire.yaml").write_text(json.dumps(settings))
    pipeline = RAGWire(str(scratch / "ragwire.yaml"))
    pipeline.extract_metadata = lambda _text: {}  # The only step that would ask the chat model.
    counts = count_tokens(pipeline.embedding._client)

    def ingest() -> None:
        if errors := pipeline.ingest_documents([str(file) for file in sorted(folder.iterdir())])["errors"]:
            raise SystemExit(f"RAGWire failed: {errors}")

    seconds = seconds_of(ingest)
    pipeline.vectorstore_wrapper.client.close()
    return Work(seconds, sum(counts))


def sentence_transformers(texts_file: Path, _scratch: Path) -> Work:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu")
    counts = count_tokens(model)
    seconds = seconds_of(partial(model.encode, json.loads(texts_file.read_text())))
    return Work(seconds, sum(counts))


def local_model(graph: str, folder: Path) -> Path:
    """A folder for fastembed, with one of the files of Recount's default model."""
    from huggingface_hub import hf_hub_download

    for name in ("tokenizer.json", "config.json"):
        shutil.copy(hf_hub_download(OUR_MODEL, name), folder / name)
    shutil.copy(hf_hub_download(OUR_MODEL, graph), folder / "model.onnx")
    (folder / "tokenizer_config.json").write_text(json.dumps({"max_length": WINDOW, "pad_token": "[PAD]"}))
    return folder


def run_fastembed(texts_file: Path, model_folder: Path, weights: str) -> Work:
    from fastembed import TextEmbedding

    model = TextEmbedding(MODEL, specific_model_path=str(model_folder), threads=1)
    texts = json.loads(texts_file.read_text())
    # One text at a time on each core, as in Recount. Its default batches of 256 are padded, and far slower.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as cores:
        seconds = seconds_of(lambda: list(cores.map(lambda text: list(model.embed(text)), texts)))
    return Work(seconds, model.token_count(texts), weights)


def fastembed(texts_file: Path, scratch: Path) -> Work:
    from huggingface_hub import snapshot_download

    try:
        folder, weights = Path(snapshot_download(FASTEMBED_MODEL)), FASTEMBED_MODEL
    except OSError:
        folder, weights = local_model("onnx/model.onnx", scratch), f"the float file of {OUR_MODEL}"
    return run_fastembed(texts_file, folder, weights)


def fastembed_int8(texts_file: Path, scratch: Path) -> Work:
    return run_fastembed(texts_file, local_model("onnx/model_quantized.onnx", scratch), "Recount's int8 file")


PEERS = {
    "MarkItDown": markitdown,
    "RAGWire": ragwire,
    "sentence-transformers": sentence_transformers,
    "fastembed": fastembed,
    "fastembed-int8": fastembed_int8,
}

if __name__ == "__main__":
    print(json.dumps(asdict(PEERS[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3])))))
