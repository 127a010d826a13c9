"""Every reader says when a claim came from media, and whose words it has."""

import json

import pytest
from picture_files import png

INFERRED = "Ivo Brandt works at Harbour Ceramics."
DERIVED = {"derivation": "vision", "evidence_mode": "model_interpretation", "derived_by": "first"}
IN_WORDS = "vision: model interpretation, by first"


def derivation_of(row):
    return {key: row[key] for key in DERIVED}


@pytest.fixture
def folder(recount, write, model):
    recount.settings |= {
        "multimodal.enable_vision": "true",
        "backend.supports_vision": "true",
        "claims.backend": "rules",
    }
    model.sight = {"visible_text": "", "observation": "", "interpretation": INFERRED}
    recount.ingest(write({"shop.png": png()}))
    return write({})


@pytest.mark.usefixtures("folder")
def test_the_command_line_says_it_in_json_and_in_words(recount):
    (claim,), (fact,) = recount.rows("claims"), recount.rows("facts")
    context = recount.json("context", "Brandt")
    rows = [claim, fact, recount.rows("passages")[-1], recount.search("Brandt")[0]]
    rows += [context["facts"][0]["sources"][0], *context["facts"], *context["claims"], *context["passages"]]
    rows += [
        recount.json("why", fact["id"])["evidence"][0]["claim"],
        recount.json("changes")["changes"][0]["cause"],
    ]
    assert [derivation_of(row) for row in rows] == [DERIVED] * 10
    commands = [
        ["search", "Brandt"],
        ["search", "Brandt", "--in", "claims"],
        ["context", "Brandt"],
        ["facts"],
    ]
    commands += [["why", fact["id"]], ["changes"], ["graph", "Ivo Brandt"]]
    commands += [["show", claim[key]] for key in ("id", "passage", "document")]
    assert [words for words in commands if IN_WORDS not in recount.run(*words).stdout] == []


@pytest.mark.usefixtures("folder")
def test_http_and_mcp_say_it(recount, serve):
    server = serve()
    assert derivation_of(server.call("search", query="Brandt")["results"][0]) == DERIVED
    call = {"name": "context", "arguments": {"query": "Brandt"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    result = json.loads(recount.run("mcp", input=json.dumps(request) + "\n").stdout)["result"]
    answer = json.loads(result["content"][0]["text"])
    assert [derivation_of(answer[key][0]) for key in ("facts", "claims", "passages")] == [DERIVED] * 3


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("kind", ["tree", "obsidian"])
def test_exported_pages_say_it(recount, tmp_path, kind):
    recount.run("export", kind, tmp_path / "out")
    pages = [text for path in (tmp_path / "out").rglob("*.md") if INFERRED in (text := path.read_text())]
    assert len(pages) >= 3
    assert all(IN_WORDS in text for text in pages)


def test_an_exported_page_cites_the_second(recount, write, tmp_path):
    recount.ingest(write({"talk.srt": f"1\n00:01:05,000 --> 00:01:07,000\n{INFERRED}\n"}))
    recount.run("export", "tree", tmp_path / "out")
    (page,) = (tmp_path / "out/entities").rglob("ivo*.md")
    assert ", at 1:05" in page.read_text()


def test_an_exported_page_is_renewed_when_its_picture_is_described(recount, write, model, tmp_path):
    recount.settings |= {"multimodal.enable_vision": "true", "backend.supports_vision": "true"}
    recount.ingest(write({"shop.png": png()}), "--through", "index")
    recount.run("export", "tree", tmp_path / "out")
    recount.run("work")
    recount.run("export", "tree", tmp_path / "out")
    (page,) = (tmp_path / "out/documents").rglob("shop*.md")
    assert model.sight["observation"] in page.read_text()


def test_a_fact_is_marked_only_while_no_plain_text_supports_it(recount, write, folder):
    recount.ingest(write({"note.md": f"The shop is open. {INFERRED}"}))
    assert [fact["evidence_mode"] for fact in recount.rows("facts")] == [None]
    (folder / "note.md").unlink()
    recount.ingest(folder)
    assert [derivation_of(fact) for fact in recount.rows("facts")] == [DERIVED]


def test_a_claim_keeps_its_derivation_after_its_picture_is_gone(recount, write, folder):
    (claim,) = recount.rows("claims")
    (folder / "shop.png").unlink()
    recount.ingest(write({"other.md": "Nothing."}))
    shown = recount.json("show", claim["id"])
    assert (shown["current"], derivation_of(shown)) == (False, DERIVED)
