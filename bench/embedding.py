"""Compares Recount's embedding speed with sentence-transformers on the same model, texts and cores.

Run it with the Python of the peers environment, which `make peers` creates.
"""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike
from sentence_transformers import SentenceTransformer

DRIVER = Path(__file__).resolve().parent.parent / "build/bin/embed_texts"
OUR_MODEL = "Xenova/all-MiniLM-L6-v2"
PEER_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CHUNK_CHARACTERS = 800


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    vectors: ArrayLike


def documents(source: Path) -> Iterator[tuple[str, str]]:
    """The title and text of each document."""
    if source.is_dir():
        for file in sorted(source.rglob("*")):
            if file.suffix in {".md", ".rst", ".txt"} and file.is_file():
                yield file.stem, file.read_text(errors="replace")
    else:
        for line in source.read_text().splitlines():
            row = json.loads(line)
            yield row.get("title", ""), row["text"]


def chunks(source: Path) -> Iterator[str]:
    """Texts shaped like the pipeline's: a header, then up to about 200 tokens."""
    for title, text in documents(source):
        for start in range(0, len(text), CHUNK_CHARACTERS):
            yield f"{title}\n{text[start : start + CHUNK_CHARACTERS]}"


def run_ours(texts: list[str], cores: int) -> Run:
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(texts, file)
        file.flush()
        command = [str(DRIVER), "vectors", file.name, OUR_MODEL, str(cores)]
        answer = json.loads(subprocess.check_output(command))
    return Run(answer["seconds"], answer["cpu_seconds"], answer["vectors"])


def run_peer(model: SentenceTransformer, texts: list[str]) -> Run:
    start, cpu_start = time.perf_counter(), time.process_time()
    vectors = model.encode(texts)
    return Run(time.perf_counter() - start, time.process_time() - cpu_start, vectors)


def report(ours: Run, peer: Run, count: int) -> None:
    for name, run in (("Recount", ours), ("sentence-transformers", peer)):
        print(f"{name:22} {count / run.seconds:7.1f} texts/s {count / run.cpu_seconds:7.1f} per CPU second")
    print(f"Ratio: {peer.seconds / ours.seconds:.2f} ({peer.cpu_seconds / ours.cpu_seconds:.2f} by CPU time)")
    cosines = np.multiply(ours.vectors, peer.vectors).sum(axis=1)
    print(f"Cosine of the two vectors of a text: mean {cosines.mean():.4f}, lowest {cosines.min():.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of text files, or a corpus.jsonl as in BEIR")
    parser.add_argument("--texts", type=int, default=1000, help="how many texts to embed at most")
    parser.add_argument("--cores", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=3, help="each side's fastest round counts")
    options = parser.parse_args()
    texts = list(itertools.islice(chunks(options.source), options.texts))
    if not texts:
        parser.error(f"{options.source} holds no .md, .rst or .txt text")

    torch.set_num_threads(options.cores)
    model = SentenceTransformer(PEER_MODEL, device="cpu")
    model.encode(texts[:8])  # Warms it up. Loading is timed on neither side.
    rounds = [(run_ours(texts, options.cores), run_peer(model, texts)) for _ in range(options.rounds)]
    ours, peer = (min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True))
    print(f"{len(texts)} texts, {options.cores} cores")
    report(ours, peer, len(texts))


if __name__ == "__main__":
    main()
