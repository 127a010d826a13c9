"""`recount serve` on a free loopback port, and plain ways to call it."""

import json
import signal
import subprocess
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import quote, urlsplit


class RunningServer:
    def __init__(self, command, env=None):
        """`command` is the program with all its arguments, `serve` among them."""
        self.process = subprocess.Popen([*command, "--port", "0", "--json"], stdout=subprocess.PIPE, env=env)
        self.port = urlsplit(json.loads(self.process.stdout.readline())["url"]).port
        self.url = f"http://127.0.0.1:{self.port}"

    def ask(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            content = reply.read()
        finally:
            connection.close()
        is_json = content and reply.headers["Content-Type"] in (
            "application/json",
            "application/problem+json",
        )
        return SimpleNamespace(
            status=reply.status,
            headers=reply.headers,
            body=content,
            json=json.loads(content) if is_json else None,
        )

    def post(self, operation, **arguments):
        return self.ask("POST", f"/v1/{operation}", json.dumps(arguments))

    def call(self, operation, **arguments):
        reply = self.post(operation, **arguments)
        assert reply.status == 200, reply.body
        return reply.json

    def upload(self, name, content):
        return self.ask("POST", f"/v1/upload?name={quote(name, safe='')}", content)

    def close(self, ending=signal.SIGINT):
        """Returns the exit status."""
        self.process.send_signal(ending)
        try:
            return self.process.wait(timeout=30)
        finally:
            self.process.kill()
            self.process.stdout.close()
