"""What `export qdrant` refuses before any collection is touched. The rest is tested in qdrant/."""

import socket
from contextlib import closing

import pytest
from embedding_servers import Server


class Page(Server):
    def answer(self, request):
        return 200, {}, b"<html>Welcome</html>"


@pytest.fixture
def page(recount, service):
    recount.run("remember", "The gate code is new.")
    with closing(Page()) as server:
        yield server


def export(recount, url, *options, status):
    return recount.run("export", "qdrant", "--url", url, *options, status=status).stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([], "needs both a URL and a collection"),
        (["--collection", "a/b"], 'cannot have a collection called "a/b"'),
        (["--collection", ".."], "cannot have a collection called"),
        (["--collection", "a", "--public"], "--public would leave nothing"),
        (["--collection", "a", "--where", "file_type=md"], "takes no filter"),
        (["--collection", "a", "folder"], "takes no folder"),
    ],
)
def test_wrong_options_send_nothing(recount, page, options, complaint):
    assert complaint in export(recount, page.url, *options, status=2)
    assert page.requests == []


def test_an_overlap_must_be_less_than_the_window(recount, page):
    recount.settings |= {"splitter.strategy": "markdown", "splitter.chunk_size": 2000}
    assert "must be below splitter.chunk_size" in export(recount, page.url, "--collection", "a", status=2)


def test_a_wrong_address_is_explained(recount, page):
    assert "must start with http" in export(recount, page.url.split("//")[1], "--collection", "a", status=2)
    assert "does not answer as Qdrant does" in export(recount, page.url, "--collection", "a", status=1)
    assert [request.method for request in page.requests] == ["GET"]
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "Start Qdrant" in export(recount, url, "--collection", "a", status=1)


def test_a_store_that_does_not_exist_empties_no_collection(recount, page):
    recount.store = recount.store.with_name("slip")
    assert "no store" in export(recount, page.url, "--collection", "a", status=1)
    assert page.requests == []


def test_a_server_does_not_send_the_store_elsewhere(page, serve):
    server = serve("--allow-write")
    for arguments in ({"kind": "Qdrant"}, {"kind": "qdrant", "url": page.url, "collection": "a"}):
        reply = server.post("export", **arguments)
        assert (reply.status, b"Only the command line" in reply.body) == (400, True)
    assert page.requests == []
