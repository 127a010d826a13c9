"""Qdrant's REST API on a loopback port, and the fixtures that use it.

The local mode of Qdrant's own client does the work, after that client's models have validated each request.
With QDRANT_URL, the requests go on unchanged to that server instead, with the key in QDRANT_API_KEY.

PYTEST_DONT_REWRITE: tests import it before it becomes their plugin.
"""

import json
import os
import re
import threading
import uuid
from contextlib import closing
from importlib.metadata import version
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import Request, urlopen

import pytest
from bm25s.stopwords import STOPWORDS_EN_PLUS
from embedding_servers import Server
from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient, models

KEY = "qdrant-key-that-must-stay-secret"
DONE = {"operation_id": 0, "status": "completed"}


def refusal(status, words):
    return status, {"status": {"error": words}}


class LocalMode:
    def __init__(self):
        self.client = QdrantClient(":memory:")
        self.lock = threading.Lock()
        self.indexes = {}  # The local mode keeps none.

    def __call__(self, request):
        if request.path == "/":
            return 200, {"version": version("qdrant-client")}
        name, route = re.fullmatch(r"/collections/?([^/]*)(.*)", urlsplit(request.path).path).groups()
        name = unquote(name)
        with self.lock:
            if not name:
                return 200, {"result": to_jsonable_python(self.client.get_collections())}
            is_creation = (request.method, route) == ("PUT", "")
            if not is_creation and not self.client.collection_exists(name):
                return refusal(404, f"Not found: Collection `{name}` doesn't exist!")
            try:
                result = self.run(f"{request.method} {route}".strip(), name, request.body)
            except ValueError as error:
                return refusal(400, str(error))
            return 200, {"result": to_jsonable_python(result), "status": "ok"}

    def run(self, route, name, body):
        client = self.client
        match route:
            case "GET":
                return client.get_collection(name).model_copy(update={"payload_schema": self.indexes[name]})
            case "PUT":
                asked = models.CreateCollection.model_validate_json(body)
                client.create_collection(name, asked.vectors, sparse_vectors_config=asked.sparse_vectors)
                self.indexes[name] = {}
                return True
            case "DELETE":
                return client.delete_collection(name)
            case "PUT /index":
                asked = models.CreateFieldIndex.model_validate_json(body)
                index = models.PayloadIndexInfo(data_type=asked.field_schema, points=0)
                self.indexes[name][asked.field_name] = index
                return DONE
            case "PUT /points":
                return client.upsert(name, models.PointsList.model_validate_json(body).points)
            case "POST /points/delete":
                asked = models.FilterSelector.model_validate_json(body)
                return client.delete(name, self.indexed(name, asked.filter))
            case "POST /points/count":
                asked = models.CountRequest.model_validate_json(body)
                return client.count(name, self.indexed(name, asked.filter))
            case "POST /points/scroll":
                asked = models.ScrollRequest.model_validate_json(body)
                shown = {"with_payload": asked.with_payload, "with_vectors": asked.with_vector}
                points, offset = client.scroll(
                    name, self.indexed(name, asked.filter), asked.limit, offset=asked.offset, **shown
                )
                return models.ScrollResult(points=points, next_page_offset=offset)
            case "POST /points/query":
                return client.query_batch_points(name, [models.QueryRequest.model_validate_json(body)])[0]
            case "POST /facet":
                asked = models.FacetRequest.model_validate_json(body)
                return client.facet(name, asked.key, limit=asked.limit)
        raise ValueError(f"No route {route}")

    def indexed(self, name, conditions):
        """A server in strict mode filters only by what has an index."""
        for condition in conditions.must if conditions else []:
            if condition.key not in self.indexes[name]:
                raise ValueError(f"Index required but not found for {condition.key}")
        return conditions


def forward(request):
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("QDRANT_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    url = os.environ["QDRANT_URL"].rstrip("/") + request.path
    try:
        reply = urlopen(Request(url, request.body or None, headers, method=request.method), timeout=120)
    except HTTPError as error:
        reply = error
    with reply:
        return reply.status, json.load(reply)


class Qdrant(Server):
    """With one collection in mind. `fault` sees each request first, and may return a status and JSON."""

    def __init__(self, recount):
        super().__init__()
        self.recount = recount
        self.backend = forward if os.environ.get("QDRANT_URL") else LocalMode()
        self.fault = lambda request: None
        self.name = f"recount-test-{uuid.uuid4().hex}"
        self.client = QdrantClient(self.url, check_compatibility=False, timeout=120)
        self.command = ["export", "qdrant", "--url", self.url, "--collection", self.name]

    def answer(self, request):
        status, body = self.fault(request) or self.backend(request)
        return status, {"Content-Type": "application/json"}, json.dumps(body).encode()

    def export(self, **options):
        self.requests.clear()
        return self.recount.json(*self.command, **options)

    def follow(self):
        self.recount.settings |= {"export.qdrant.url": self.url, "export.qdrant.collection": self.name}

    def points(self):
        """In the order of their sources and places."""
        points, _ = self.client.scroll(self.name, limit=10_000, with_vectors=True)
        return sorted(points, key=lambda point: [*map(metadata(point).get, ("source", "chunk_index"))])

    def texts(self):
        """By the name of their file."""
        texts = {}
        for point in self.points():
            texts.setdefault(metadata(point)["file_name"], []).append(point.payload["page_content"])
        return texts

    def indexes(self):
        schema = self.client.get_collection(self.name).payload_schema
        return {path: index.data_type.value for path, index in schema.items()}

    def upserts(self):
        return [request for request in self.requests if is_upsert(request)]

    def changes(self):
        return [request for request in self.requests if request.method == "PUT" or "/delete" in request.path]

    def close(self):
        self.fault = lambda request: None
        if any(collection.name == self.name for collection in self.client.get_collections().collections):
            self.client.delete_collection(self.name)
        self.client.close()
        super().close()


def is_upsert(request):
    return request.method == "PUT" and "/points" in request.path


def metadata(point):
    return point.payload["metadata"]


@pytest.fixture
def qdrant(recount, service):
    recount.env["QDRANT_API_KEY"] = KEY
    with closing(Qdrant(recount)) as server:
        yield server


@pytest.fixture
def ingest(recount, write):
    """Writes files, and gives them passages and vectors."""

    def ingest_files(files, *options, through="embed"):
        folder = write(files)
        recount.ingest(folder, "--through", through, *options)
        return folder

    return ingest_files


@pytest.fixture(scope="session")
def bm25_folder(tmp_path_factory):
    """In place of Qdrant/bm25 on the hub, which holds no more than lists of stop words."""
    folder = tmp_path_factory.mktemp("bm25")
    (folder / "english.txt").write_text("\n".join(STOPWORDS_EN_PLUS))
    return str(folder)
