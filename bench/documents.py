"""The parts of `make bench` that ingest real documents: beside the peers, and for the size of the store."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from conversion import documents_in, smallest_of_each_type
from figures import Figure
from million import recount, time_recount
from peers import WINDOW, Work
from retrieval import PROGRAM, read_rows

# The libraries that only embed get every third chunk, which is enough for a rate.
SAMPLE_STEP = 3


@dataclass
class Peer:
    work: Work
    process_seconds: float


def run_peer(name: str, source: Path, scratch: Path) -> Peer:
    python = Path(os.environ["RECOUNT_BENCH_ENV"]) / "bin/python"
    folder = scratch / f"{name}-{source.stem}"
    folder.mkdir()
    start = time.perf_counter()
    done = subprocess.run(
        [python, Path(__file__).with_name("peers.py"), name, source, folder], capture_output=True, text=True
    )
    if done.returncode != 0:
        raise SystemExit(f"{done.stderr}\n{name} did not finish.")
    return Peer(Work(**json.loads(done.stdout.splitlines()[-1])), time.perf_counter() - start)


def gather(files: list[Path], folder: Path) -> Path:
    """Both sides read this copy, which has no references or licences beside the documents."""
    folder.mkdir()
    for number, file in enumerate(files):
        shutil.copy(file, folder / f"{number}-{file.name}")
    return folder


def ingest_all(store: Path, folder: Path, through: str) -> float:
    settings = ("--set", "embedding.provider=none") if through == "index" else ()
    seconds = time_recount(store, *settings, "ingest", folder, "--through", through)
    status = json.loads(recount(store, "status", "--json"))
    if status["documents"] < len(os.listdir(folder)) or (through == "embed" and status["pending"]["embed"]):
        raise SystemExit(f"Recount left work undone: {status['materials']}, pending {status['pending']}")
    return seconds


def embedded_texts(store: Path) -> list[str]:
    """As `load_embedding_input` joins them."""
    query = "SELECT context, text FROM chunks WHERE id IN (SELECT chunk FROM vectors) ORDER BY hash"
    with closing(sqlite3.connect(store / "catalog.sqlite")) as catalog:
        return [f"{context}\n{text}" if context else text for context, text in catalog.execute(query)]


def save_texts(texts: list[str], file: Path) -> Path:
    file.write_text(json.dumps(texts))
    return file


def our_tokens(texts_file: Path, tokenizer: Path) -> int:
    command = [Path(PROGRAM).with_name("embed_texts"), "tokens", texts_file, tokenizer, str(WINDOW)]
    return sum(map(len, json.loads(subprocess.check_output([str(word) for word in command]))))


def ingest(data: Path, scratch: Path) -> list[Figure]:
    files = documents_in(data / "documents")
    few, folder = gather(smallest_of_each_type(files), scratch / "few"), gather(files, scratch / "all")
    ingest_all(scratch / "warm-up", few, "index")
    run_peer("MarkItDown", few, scratch)
    ours = ingest_all(scratch / "store", folder, "index")
    peer = run_peer("MarkItDown", folder, scratch)
    return [
        Figure(
            f"{len(files)} documents to keyword-searchable, against MarkItDown and the splitter",
            peer.work.seconds / ours,
            "×",
            f"{ours:.2f} s against {peer.work.seconds:.1f} s; "
            f"{peer.process_seconds / ours:.1f}× as processes",
            at_least=10,
        )
    ]


def embedding(data: Path, scratch: Path) -> list[Figure]:
    files = documents_in(data / "documents")
    few, folder = gather(smallest_of_each_type(files)[-1:], scratch / "few"), gather(files, scratch / "all")
    ingest_all(scratch / "warm-up", few, "embed")
    for name in ("sentence-transformers", "fastembed", "fastembed-int8"):  # This downloads their models.
        run_peer(name, save_texts(["A first text."], scratch / "first.json"), scratch)

    seconds = ingest_all(scratch / "store", folder, "embed")
    texts = embedded_texts(scratch / "store")
    tokens = our_tokens(
        save_texts(texts, scratch / "texts.json"), scratch / "fastembed-int8-first/tokenizer.json"
    )
    ours = tokens / seconds
    sample = save_texts(texts[::SAMPLE_STEP], scratch / "sample.json")

    def against(name: str, source: Path, bar: float | None) -> Figure:
        peer = run_peer(name, source, scratch)
        theirs = peer.work.tokens / peer.work.seconds
        basis = f"{ours:,.0f} against {theirs:,.0f} tokens a second"
        if source == folder:
            as_processes = ours * peer.process_seconds / peer.work.tokens
            basis += f", for {tokens:,} and {peer.work.tokens:,} tokens; {as_processes:.1f}× as processes"
        work = f"Through embedding, per token, against {name.removesuffix('-int8')}"
        weights = f" with {peer.work.weights}" if peer.work.weights else ""
        return Figure(work + weights, ours / theirs, "×", basis, at_least=bar)

    return [
        against("RAGWire", folder, 2),
        against("sentence-transformers", sample, None),
        against("fastembed", sample, 1.5),
        against("fastembed-int8", sample, None),
    ]


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def size(data: Path, scratch: Path) -> list[Figure]:
    folder = scratch / "abstracts"
    folder.mkdir()
    papers = read_rows(data / "scifact/corpus.jsonl")
    for number, paper in enumerate(papers):
        (folder / f"{number}.md").write_text(f"# {paper['title']}\n\n{paper['text']}\n", encoding="utf-8")
    ingest_all(scratch / "store", folder, "embed")
    store, text = bytes_in(scratch / "store"), bytes_in(folder)
    basis = f"{store / 1e6:.1f} MB for {len(papers):,} abstracts of {text / 1e6:.1f} MB"
    return [
        Figure("Store through embedding, as a multiple of its prose", store / text, "×", basis, at_most=5)
    ]
