"""LangChain and RAGWire read a collection as if they had written it."""

import hashlib
import json
from datetime import UTC, datetime
from functools import partial

import langchain_qdrant
import pytest
import ragwire.core.pipeline
from embedding_servers import word_vector
from langchain_core.embeddings import Embeddings
from langchain_qdrant import FastEmbedSparse, QdrantVectorStore, RetrievalMode
from local_qdrant import metadata
from pdf_files import paragraph, pdf
from picture_files import png
from qdrant_client import models

pytest_plugins = ["local_qdrant"]

KEYWORD_KEYS = ["company_name", "doc_type", "fiscal_quarter", "source", "file_name", "file_type"]
KEYWORD_KEYS += ["file_hash", "chunk_id", "chunk_hash", "created_at"]
INTEGER_KEYS = ["fiscal_year", "chunk_index", "total_chunks"]


def filing(company, year, text):
    return f"---\ncompany_name: {company}\ndoc_type: 10-K\nfiscal_year: {year}\n---\n{text}\n"


FILES = {
    "kiln-2023.md": filing("Kiln Works Inc.", 2023, "Revenue from furnaces fell."),
    "kiln-2024.md": filing(
        "Kiln Works Inc.", 2024, "# Sales\n\nRevenue from furnaces rose.\n\n# Risks\n\nClay grew scarce."
    ),
    "tide-2024.md": filing("Tide Ferries", 2024, "Revenue from crossings doubled."),
    "memo.txt": "The auditors arrive on Monday.",
}


class ServiceEmbeddings(Embeddings):
    def embed_query(self, text):
        return word_vector("first", text)

    def embed_documents(self, texts):
        return [self.embed_query(text) for text in texts]


@pytest.fixture
def filings(ingest, qdrant):
    folder = ingest(FILES)
    qdrant.export()
    return folder


def names(documents):
    return [document.metadata["file_name"] for document in documents]


def test_the_collection_has_ragwires_vectors_and_indexes(filings, qdrant):
    params = qdrant.client.get_collection(qdrant.name).config.params
    assert (params.vectors.size, params.vectors.distance) == (512, models.Distance.COSINE)
    assert params.sparse_vectors["langchain-sparse"].modifier == models.Modifier.IDF
    expected = dict.fromkeys(KEYWORD_KEYS, "keyword") | dict.fromkeys(INTEGER_KEYS, "integer")
    assert {key: qdrant.indexes()[f"metadata.{key}"] for key in expected} == expected


def test_every_point_has_every_key(filings, qdrant, recount):
    points = qdrant.points()
    assert sorted(point.payload["page_content"] for point in points) == sorted(
        passage["text"] for passage in recount.rows("passages")
    )
    for point in points:
        assert metadata(point).keys() >= {*KEYWORD_KEYS, *INTEGER_KEYS}
    [risks] = [point for point in points if "Clay" in point.payload["page_content"]]
    file_hash = hashlib.sha256(FILES["kiln-2024.md"].encode()).hexdigest()
    expected = {
        "company_name": "kiln works inc.",
        "doc_type": "10-k",
        "fiscal_quarter": None,
        "fiscal_year": [2024],
        "source": str(filings / "kiln-2024.md"),
        "file_name": "kiln-2024.md",
        "file_type": "md",
        "file_hash": file_hash,
        "chunk_id": f"{file_hash}_1",
        "chunk_hash": hashlib.sha256(f"{file_hash}_1{risks.payload['page_content']}".encode()).hexdigest(),
        "chunk_index": 1,
        "total_chunks": 2,
    }
    assert {key: metadata(risks)[key] for key in expected} == expected
    age = datetime.now(UTC) - datetime.fromisoformat(metadata(risks)["created_at"])
    assert 0 <= age.total_seconds() < 600
    assert "Clay grew scarce." in recount.run("show", metadata(risks)["passage_id"]).stdout


def test_a_point_of_a_pdf_has_its_page(ingest, qdrant):
    ingest({"a.pdf": pdf("", paragraph(72, 100, "The harbour wall was repaired in the spring."))})
    qdrant.export()
    assert [metadata(point)["page_number"] for point in qdrant.points()] == [2]


def test_a_point_from_a_picture_says_whose_words_it_has(recount, ingest, qdrant, model):
    recount.settings |= {"multimodal.enable_vision": "true", "backend.supports_vision": "true"}
    ingest({"shop.png": png()})
    recount.run("work")
    qdrant.export()
    [seen] = [metadata(point) for point in qdrant.points() if "teapot" in point.payload["page_content"]]
    assert (seen["derivation"], seen["evidence_mode"]) == ("vision", "model_observation")


def test_fields_are_typed_and_indexed_as_they_are_declared(ingest, qdrant, recount):
    ingest({"a.md": "---\npages: 12\ntags: Straße\nRead By: Mara\nchunk_index: mine\n---\nA report.\n"})
    qdrant.export()
    assert metadata(qdrant.points()[0])["pages"] == "12"
    assert qdrant.indexes()["metadata.pages"] == "keyword"

    fields = [{"name": "pages", "type": "integer"}, {"name": "tags", "type": "list"}, {"name": "region"}]
    fields = [field | {"description": "As stated."} for field in fields]
    (recount.store / "recount.yaml").write_text(json.dumps({"metadata": {"fields": fields}}))
    assert qdrant.export()["sent"] == 1
    [point] = qdrant.points()
    expected = {"pages": 12, "tags": ["straße"], "region": None, "read by": "Mara", "chunk_index": 0}
    assert {key: metadata(point)[key] for key in expected} == expected
    types = {"pages": "integer", "tags": "keyword", "region": "keyword", '"read by"': "keyword"}
    assert {key: qdrant.indexes()[f"metadata.{key}"] for key in types} == types


@pytest.mark.parametrize("mode", RetrievalMode)
def test_langchain_searches_and_filters(filings, qdrant, bm25_folder, mode):
    store = QdrantVectorStore(
        qdrant.client,
        qdrant.name,
        ServiceEmbeddings(),
        retrieval_mode=mode,
        sparse_embedding=FastEmbedSparse(specific_model_path=bm25_folder),
    )
    [best] = store.similarity_search("when do the auditors arrive", k=1)
    assert (best.page_content, best.metadata["file_name"]) == (FILES["memo.txt"], "memo.txt")
    before_2024 = models.FieldCondition(key="metadata.fiscal_year", range=models.Range(lt=2024))
    found = store.similarity_search("revenue", filter=models.Filter(must=[before_2024]))
    assert names(found) == ["kiln-2023.md"]


def test_ragwire_retrieves_and_takes_the_files_for_ingested(filings, qdrant, bm25_folder, monkeypatch):
    # Only its converter and its downloads are replaced. Its chat model is never asked.
    monkeypatch.setattr(ragwire.core.pipeline, "MarkItDownLoader", object)
    monkeypatch.setattr(ragwire.core.pipeline, "get_embedding", lambda _: ServiceEmbeddings())
    sparse = partial(FastEmbedSparse, specific_model_path=bm25_folder)
    monkeypatch.setattr(langchain_qdrant, "FastEmbedSparse", sparse)
    config = filings.parent / "ragwire.yaml"
    settings = {
        "embeddings": {"provider": "ollama"},
        "llm": {"provider": "ollama", "model": "unused", "base_url": qdrant.url},
        "vectorstore": {"url": qdrant.url, "collection_name": qdrant.name},
    }
    config.write_text(json.dumps(settings))

    rag = ragwire.RAGWire(str(config))
    assert rag.vectorstore.retrieval_mode == RetrievalMode.HYBRID
    # Best by both methods: a tie between their firsts could go either way.
    assert names(rag.retrieve("revenue doubled crossing", top_k=1)) == ["tide-2024.md"]
    found = rag.retrieve("revenue", filters={"company_name": "Kiln Works Inc.", "fiscal_year": 2024})
    assert set(names(found)) == {"kiln-2024.md"}
    assert sorted(rag.get_field_values("company_name")) == ["kiln works inc.", "tide ferries"]
    outcome = rag.ingest_documents([str(filings / name) for name in FILES])
    assert (outcome["skipped"], outcome["processed"], outcome["failed"]) == (4, 0, 0)
    assert qdrant.export()["unchanged"] == 4
