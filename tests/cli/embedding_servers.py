"""Scripted loopback servers: a model hub, and an OpenAI-compatible embedding service."""

import hashlib
import json
import re
import struct
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

COMMIT = "c" * 40
KEY = "key-that-must-stay-secret"
GRAPH = "onnx/model.onnx"


class Server:
    """Answers with `self.answer(request)`, a status, headers and a body, and keeps the requests."""

    def __init__(self):
        self.requests = []
        self.closing = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                request = SimpleNamespace(
                    method=self.command,
                    path=self.path,
                    authorization=self.headers["Authorization"],
                    body=self.rfile.read(int(self.headers["Content-Length"] or 0)),
                )
                server.requests.append(request)
                status, headers, body = server.answer(request)
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(body)

            do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = respond

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.handle_error = lambda *_: None  # Clients hang up on purpose.
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.closing.set()
        self.http.shutdown()
        self.http.server_close()


def field(number, value):
    """One field of a protocol buffer."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)

    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def tiny_tokenizer(words):
    vocabulary = {piece: index for index, piece in enumerate(["[UNK]", "[CLS]", "[SEP]", *words])}
    tokenizer = {
        "normalizer": {"type": "BertNormalizer", "lowercase": True},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "vocab": vocabulary},
    }
    return json.dumps(tokenizer).encode()


def table_network(rows, output, is_summed=False):
    """An ONNX file that looks each token up in `rows`, and may add up all that it finds."""
    float32, int64 = 1, 7

    def tensor(name, element_type, rank):
        return field(1, name) + field(2, field(1, field(1, element_type) + field(2, field(1, b"") * rank)))

    weights = [weight for row in rows for weight in row]
    table = field(1, len(rows)) + (b"" if is_summed else field(1, len(rows[0]))) + field(2, float32)
    table += field(8, b"table") + field(9, struct.pack(f"<{len(weights)}f", *weights))
    found = b"found" if is_summed else output
    graph = field(1, field(1, b"table") + field(1, b"input_ids") + field(2, found) + field(4, b"Gather"))
    if is_summed:
        graph += field(1, field(1, found) + field(2, output) + field(4, b"ReduceSum"))
    graph += field(2, b"tiny") + field(5, table) + field(11, tensor(b"input_ids", int64, 2))
    graph += field(12, tensor(output, float32, 2 if is_summed else 3))
    return field(1, 8) + field(7, graph) + field(8, field(2, 13))


def tiny_model(words):
    """The files of a model that gives each of `words` an axis of its own."""
    rows = [[(row == axis) * (0.01 if row < 3 else 1) for axis in range(64)] for row in range(64)]
    return {"tokenizer.json": tiny_tokenizer(words), GRAPH: table_network(rows, b"states")}


def tiny_reranker(weights):
    """The files of a cross-encoder whose logit is the sum of the `weights` of the words that it reads."""
    rows = [[weight] for weight in (0, 0, 0, *weights.values())]
    return {"tokenizer.json": tiny_tokenizer(weights), GRAPH: table_network(rows, b"logits", is_summed=True)}


class Storage(Server):
    """Where the hub sends clients for a large file. `send` is the place for faults."""

    def __init__(self, body):
        super().__init__()
        self.body = body
        self.send = lambda whole: whole

    def answer(self, request):
        body = self.send(self.body) if request.method == "GET" else self.body
        return 200, {"ETag": '"of-no-use"', "Content-Length": len(self.body)}, body

    def downloads(self):
        return sum(request.method == "GET" for request in self.requests)


class Hub(Server):
    """Has the one model `maker/tiny`."""

    def __init__(self, files):
        super().__init__()
        self.files = files
        self.storage = Storage(files[GRAPH])

    def answer(self, request):
        name = re.sub(f"^/maker/tiny/resolve/(main|{COMMIT})/", "", request.path)
        if name not in self.files:
            return 404, {}, b"Entry not found"
        body, headers = self.files[name], {"X-Repo-Commit": COMMIT}
        if name == GRAPH:
            checksum = hashlib.sha256(body).hexdigest()
            return 302, {**headers, "X-Linked-ETag": f'"{checksum}"', "Location": self.storage.url}, b""
        git_id = hashlib.sha1(b"blob %d\0" % len(body) + body).hexdigest()
        return 200, {**headers, "ETag": f'W/"{git_id}"'}, body

    def close(self):
        self.storage.close()
        super().close()


def word_vector(model, text):
    """Not of unit length. Each model puts a word on another axis, so mixed vectors would rank wrongly."""
    vector = [0.0] * 512
    for word in re.findall(r"\w+", text.lower()):
        vector[zlib.crc32(f"{word} {model}".encode()) % len(vector)] += 3
    return vector


class EmbeddingService(Server):
    """`fault` sees each request first, and may return a status and JSON to send instead."""

    def __init__(self):
        super().__init__()
        self.fault = lambda request: None
        self.embedded = []

    def answer(self, request):
        status, body = self.fault(request) or self.embed(request)
        return status, {"Content-Type": "application/json"}, json.dumps(body).encode()

    def embed(self, request):
        if request.path != "/v1/embeddings":
            return 404, {"error": "no such route"}
        asked = json.loads(request.body)
        self.embedded += asked["input"]
        data = [{"embedding": word_vector(asked["model"], text)} for text in asked["input"]]
        # Backwards, and without an index of 0, as the protocol allows.
        for index, item in enumerate(data[1:], start=1):
            item["index"] = index
        return 200, {"data": data[::-1]}
