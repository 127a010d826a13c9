"""Sparse vectors are fastembed's, and windows are LangChain's."""

import json
import random
import re

import pytest
from conftest import PROJECT
from embedding_servers import tiny_model, word_vector
from fastembed import SparseTextEmbedding
from langchain_text_splitters import RecursiveCharacterTextSplitter
from local_qdrant import metadata

pytest_plugins = ["local_qdrant"]

SEPARATORS = {
    "recursive": ["\n\n", "\n", " ", ""],
    "markdown": ["\n\n## ", "\n\n### ", "\n\n#### ", "\n\n", "\n", " ", ""],
}
ODD_TEXTS = [
    "Ångström's naïve façades: ŁÓDŹ, İSTANBUL, Straße, ΟΔΥΣΣΕΥΣ, ﬁancées, cafe\u0301s, résuméing",
    "東京の天気は晴れです。서울은 비가 옵니다. Привет, мир! مرحبا بالعالم नमस्ते दुनिया 🙂 ½ x² Ⅻ",
    "snake_case _ __ C++ 3.14 1,000 10-K 1990s don't it's o'clock " + "x" * 40 + " " + "z" * 41,
    "universities organisms emergency evenings added bought skies dying news generously communism",
    "the and of it",
]
SUFFIXES = (
    "s es ies ed ied eed ing ingly edly ly li ness ful fulness ation ational ization izer ise ist ogist"
)
SUFFIXES += " ity iveness alism aliti ousli biliti logi icate ative alize ical ement ence ible ion e ll y yed"


def manual():
    return {page.name: page.read_text() for page in sorted((PROJECT / "docs").glob("*.md"))}


def use_windows(recount, strategy, size, overlap):
    recount.settings |= {"splitter.strategy": strategy, "splitter.chunk_size": size}
    recount.settings["splitter.chunk_overlap"] = overlap


def test_sparse_vectors_are_those_of_fastembed(recount, ingest, qdrant, bm25_folder):
    chance = random.Random(1)
    words = sorted(set(re.findall(r"[a-z]{2,}", " ".join(manual().values()))))
    made_up = [word + suffix for word in words for suffix in chance.sample(SUFFIXES.split(), 6)]
    files = {f"odd-{number}.txt": text for number, text in enumerate(ODD_TEXTS)}
    use_windows(recount, "recursive", 10_000, 0)
    ingest(manual() | files | {"words.txt": " ".join(made_up)}, through="index")
    qdrant.export()

    points = qdrant.points()
    assert len(points) > 40
    peer = SparseTextEmbedding("Qdrant/bm25", specific_model_path=bm25_folder)
    for point in points:
        [expected] = peer.embed([point.payload["page_content"]])
        ours = point.vector.get("langchain-sparse")
        weights = dict(zip(ours.indices, ours.values, strict=True)) if ours else {}
        assert weights == pytest.approx(expected.as_dict(), rel=1e-6), metadata(point)["file_name"]


def awkward_text(chance):
    pieces = [
        *SEPARATORS["markdown"],
        "\n\n\n",
        "  ",
        "\u00a0",
        "\u2003",
        "é",
        "東京",
        "🙂",
        "word",
        "y" * 70,
    ]
    return "start" + "".join(chance.choices(pieces, k=120))


@pytest.mark.parametrize("strategy", SEPARATORS)
@pytest.mark.parametrize(("size", "overlap"), [(10_000, 2000), (900, 0), (60, 25)])
def test_windows_are_those_of_langchain(recount, write, ingest, qdrant, strategy, size, overlap):
    recount.settings = {"embedding.model": write(tiny_model([]), "model")}
    chance = random.Random(size)
    files = {f"awkward-{number}.md": awkward_text(chance) for number in range(6)}
    if size > 100:
        files["manual.md"] = "\n".join(manual().values())[: size * 25]
    use_windows(recount, strategy, size, overlap)
    ingest(files, through="index")
    qdrant.export()

    peer = RecursiveCharacterTextSplitter(
        SEPARATORS[strategy], keep_separator=False, chunk_size=size, chunk_overlap=overlap
    )
    expected = {
        row["source"].split("/")[-1]: peer.split_text(row["markdown"]) for row in recount.rows("documents")
    }
    assert expected.keys() == files.keys()
    assert qdrant.texts() == expected


def test_a_window_has_the_vector_of_its_own_text_and_is_embedded_once(recount, ingest, qdrant, service):
    ingest({"a.md": "one two three four five six seven eight nine ten"})
    qdrant.export()
    use_windows(recount, "recursive", 24, 10)
    assert qdrant.export()["notes"] == []
    assert qdrant.texts()["a.md"] == [
        "one two three four five",
        "four five six seven",
        "six seven eight nine ten",
    ]
    for point in qdrant.points():
        axes = [value > 0 for value in word_vector("first", point.payload["page_content"])]
        assert [value > 0 for value in point.vector[""]] == axes

    service.embedded.clear()
    assert qdrant.export()["unchanged"] == 1
    assert service.embedded == []


def test_windows_that_exceed_the_embedder_are_warned_of(recount, ingest, qdrant, write):
    model = tiny_model(["cat"]) | {"sentence_bert_config.json": json.dumps({"max_seq_length": 32})}
    recount.settings = {"embedding.model": write(model, "model"), "splitter.strategy": "markdown"}
    ingest({"fits.md": "cat " * 30, "long.md": "cat " * 31})
    assert "1 of 2 windows exceeded the embedder's 32 tokens" in recount.run(*qdrant.command).stderr


def test_a_server_whose_window_is_unknown_is_warned_of_too(recount, ingest, qdrant):
    recount.settings["splitter.strategy"] = "recursive"
    ingest({"long.md": "cat " * 600})
    [note] = qdrant.export()["notes"]
    assert "1 of 1 windows exceeded 2000 characters" in note
