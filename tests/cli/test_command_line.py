"""Global options, settings, exit statuses and the terminal."""

import contextlib
import json
import os
import pty
import re
import subprocess
import time

import pytest
from conftest import PROGRAM

CONTROLS = "\x1b]0;title\x07\x1b[2J\x08\x7f\u009b\u202e"


def settings(recount):
    return {setting["key"]: setting["value"] for setting in recount.json("settings")["settings"]}


def on_terminal(recount, *args):
    """All that the program writes to one."""
    ours, theirs = pty.openpty()
    recount.env = {"TERM": "xterm", "NO_COLOR": ""} | recount.env
    with recount.start(*args, stdout=theirs, stderr=theirs), open(ours, "rb", buffering=0) as screen:
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):  # How a terminal says that it was closed.
            while more := screen.read(4096):
                output += more
    return output.decode()


def test_the_store_is_the_option_else_the_variable_else_the_users(tmp_path):
    def store(*args, **variables):
        env = os.environ | {"RECOUNT_STORE": "", "XDG_DATA_HOME": "", "HOME": str(tmp_path)} | variables
        output = subprocess.check_output([PROGRAM, "--json", "status", *args], env=env, cwd=tmp_path)
        return os.path.relpath(json.loads(output)["store"], tmp_path)

    assert store() == ".local/share/recount"
    assert store(XDG_DATA_HOME=str(tmp_path / "data")) == "data/recount"
    assert store(RECOUNT_STORE="named") == "named"
    assert store("--store", "given/", RECOUNT_STORE="named") == "given"


@pytest.mark.in_folder
def test_an_empty_store_option_is_not_the_users_store(recount):
    recount.store = ""
    assert "--store is empty" in recount.run("status", status=2).stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "A command is needed"),
        (["serch"], 'Did you mean "search"?'),
        (["upgrade"], 'There is no command "upgrade". `recount --help` lists them.'),
        (["ingest"], "PATH is required"),
        (["ingest", ".", "--time-zone", "UTC"], "Did you mean --timezone?"),
        (["search", "fig", "--limit", "3"], "See `recount search --help`."),
        (["list"], "KIND is one of documents, materials, work"),
        (["search", "fig", "--bogus"], "recount: The following argument was not expected: --bogus"),
        (["search", "fig", "--max-chars", "ten"], "--max-chars must be a whole number"),
        (["search", "fig", "--after", "01/02/2024"], "could mean two"),
        (["list", "things"], "one of documents, materials, work"),
        (["ingest", ".", "--timezone", "Mars/Olympus"], "no time zone"),
        (["status", "--set", "embeding.model=x"], 'Did you mean "embedding.model"?'),
        (["status", "--set", "ingest.threads=-1"], "from 0 to 1024"),
        (["status", "--set", "ingest.threads"], "key=value"),
        (["status", "--set", "convert.charset=klingon"], "no encoding"),
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_cause(recount, tmp_path, args, cause):
    done = recount.run(*args, status=2, cwd=tmp_path)
    assert (cause in done.stderr, done.stdout) == (True, "")
    assert not recount.exists()


@pytest.mark.parametrize(
    ("words", "option"),
    [("help", "--help"), ("help search", "search --help"), ("version", "--version")],
)
def test_help_and_version_work_as_commands(words, option):
    typed, usual = (subprocess.check_output([PROGRAM, *line.split()]) for line in (words, option))
    assert typed == usual


def test_a_listing_without_a_store_says_so(recount):
    for command in (["skills"], ["list", "documents"]):
        assert "There is no store yet" in recount.run(*command).stderr


@pytest.mark.parametrize("command", ["show x", "why x", "forget x", "withdraw x", "check", "score"])
def test_what_needs_a_store_says_that_there_is_none(recount, command):
    assert "There is no store at" in recount.run(*command.split(), status=1).stderr


@pytest.mark.parametrize("command", ["ingest", "discover", "convert"])
@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("file:///notes/a.md", "without file://"),
        ("~/notes", "in quotes"),
        ("notes/*.pdf", "--include"),
        ("-", "standard input"),
    ],
)
def test_a_path_that_is_none_gets_advice(recount, tmp_path, command, path, advice):
    assert advice in recount.run(command, path, status=1, cwd=tmp_path).stderr
    assert not recount.exists()


@pytest.mark.parametrize("command", ["ingest", "convert"])
def test_a_url_is_not_fetched(recount, service, command):
    assert "reads local files" in recount.run(command, f"{service.url}/a.pdf", status=1).stderr
    assert service.requests == []


@pytest.mark.parametrize(
    ("given", "existing", "used"),
    [("a:b@c", "a:b@c", "a:b@c"), ("./a:b@c", "x", "a:b@c"), ("~/s", "x", "home/s"), ("~/s", "~/s", "~/s")],
)
def test_a_store_may_have_an_odd_name(tmp_path, given, existing, used):
    (tmp_path / existing).mkdir(parents=True)
    command = [PROGRAM, f"--store={given}", "--set", "embedding.provider=none", "remember", "A fig."]
    env = os.environ | {"HOME": str(tmp_path / "home")}
    subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
    assert list(tmp_path.rglob("catalog.sqlite")) == [tmp_path / used / "catalog.sqlite"]


def test_a_summary_gives_each_warning_once_with_advice_first(recount, write):
    def chat(name):
        return f"13/01/2024, 10:00 - {name}: Hello.\n14/01/2024, 10:00 - Dr. Osei: Hello there.\n"

    log = {"type": "user", "sessionId": "s", "uuid": "u", "message": {"role": "user", "content": "Hi."}}
    files = {f"{name}/WhatsApp Chat with {name}.txt": chat(name) for name in ("Ada", "Ben")}
    for count in range(1, 4):
        lines = [log | {"sessionId": f"s{count}"}] + count * [{"type": "novel"}]
        files[f"logs/{count}.jsonl"] = "".join(json.dumps(line) + "\n" for line in lines)
    lines = [line for line in recount.run("ingest", write(files)).stdout.splitlines() if "Warning" in line]
    assert sum("--timezone" in line for line in lines) == 1
    assert "and 1 more: Its times state no zone" in lines[0]
    assert "Dr. Osei" in lines[1]
    assert lines[-1].endswith('1.jsonl and 2 more: Left out: records of the unknown type "novel".')


def test_words_that_an_option_parser_might_read_stay_as_typed(recount, write):
    for words in (
        ["[x]"],
        ["[a,b]", "[[cc]]"],
        ["C", "++", "status"],
        ["{}", "%%", "-5"],
        ["search.k", "a=b"],
    ):
        assert recount.json("search", *words)["query"] == " ".join(words)
    folder = write({"a.md": "A quince."}, "[a,b]")
    recount.ingest(folder.name, "--meta=k=[1,2]", cwd=folder.parent)
    assert recount.listed("documents")[0]["metadata"] == {"k": "[1,2]"}


def test_output_that_cannot_be_written_is_a_failure(recount):
    recount.run("remember", "A fig.")
    with open("/dev/full", "w") as full, recount.start("export", "documents", stdout=full) as process:
        assert "No space left" in process.communicate()[1]
    assert process.returncode == 1


class TestSettingsFile:
    @pytest.mark.parametrize(
        "text",
        [
            "ingest:\n  threads: 3\n",
            "ingest.threads: '3'  # Not all.\nembedding:\n",
            "\ufeff---\r\nIngest:\r\n    Threads: 3\r\n",
            "work: {}\n---\ningest: {threads: 3}\n",
            "ingest:\n  threads: 3\n".encode("utf-16"),
        ],
    )
    def test_it_is_read_as_people_write_it(self, recount, write, text):
        write({"recount.yaml": text}, "store")
        assert settings(recount)["ingest.threads"] == "3"

    def test_set_wins_and_config_replaces_the_stores_file(self, recount, write):
        folder = write(
            {"recount.yaml": "ingest: {threads: 3, keep_mb: 5}", "other.yaml": "work.lease_ms: 500"}, "store"
        )
        recount.settings["ingest.threads"] = 4
        assert [settings(recount)[key] for key in ("ingest.threads", "ingest.keep_mb")] == ["4", "5"]
        shown = recount.run("settings", "--config", folder / "other.yaml").stdout
        assert ("work.lease_ms=500" in shown, "ingest.keep_mb=64" in shown) == (True, True)

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("ingest:\n  treads: 3", 'line 2). Did you mean "ingest.threads"?'),
            ("embeding:\n", 'no setting "embeding"'),
            ("embedding:\nprovider: none", 'no setting "provider"'),
            ("embedding: none", "whole key"),
            ("ingest.threads: [1, 2]", "one value"),
            ("ingest.threads=3", "whole key"),
            ("a: &a {a: *a}", "one value"),
            ("ingest:\n\tthreads: 3", "not tabs"),
            ("ingest: {threads", "not valid YAML"),
        ],
    )
    def test_a_mistake_is_never_passed_over(self, recount, write, text, cause):
        write({"recount.yaml": text}, "store")
        assert cause in recount.run("status", status=2).stderr


def test_control_characters_never_reach_the_terminal(recount, write):
    turn = json.dumps({"speaker": f"Ines{CONTROLS}", "text": f"quince {CONTROLS}"})
    note = f"---\nkey{CONTROLS}: {json.dumps(CONTROLS)}\n---\n# Title {CONTROLS}\n\nA quince {CONTROLS}.\n"
    note += "More words. " * 50
    folder = write(
        {f"a{CONTROLS}.md": note, "b.jsonl": turn, f"c.x{CONTROLS}": b"\0", f"d{CONTROLS}.zip": "?"}
    )
    recount.env["NO_COLOR"] = "1"
    for args in (
        ["ingest", folder, "--owner", CONTROLS],
        ["search", "quince"],
        ["search", "quince", "--json"],
        ["export", "documents"],
        *(["list", kind] for kind in ("documents", "materials", "work")),
        *([command, folder / f"a{CONTROLS}.md"] for command in ("show", "convert")),
        ["show", CONTROLS],
        ["status"],
        [CONTROLS],
    ):
        output = on_terminal(recount, *args).replace("\r\x1b[K", "")
        assert "\\u001b" in output, args
        assert not set(output) & set("\x1b\x07\x08\x7f\u009b\u202e"), args


def test_bars_and_colour_are_for_terminals_alone(recount, write, service):
    service.fault = lambda _: time.sleep(0.25)
    recount.settings["ingest.threads"] = 1
    output = on_terminal(recount, "ingest", write({f"{n}.md": f"quince {n}" for n in range(100)}))
    assert re.search(r"\r\x1b\[KEmbedding █+░+ 64 of 100 chunks, \d+/s, \d+ s left", output)
    assert "\r\x1b[K\x1b[1mFiles" in output
    assert "\x1b[1;33mquince\x1b[0m" in on_terminal(recount, "search", "quince", "--by", "keyword")
    piped = recount.run("ingest", write({"new.md": "A fig."}))
    assert "\x1b" not in piped.stdout + piped.stderr


def test_a_snippet_leaves_out_link_targets_and_rules_unless_they_match(recount):
    note = "See [the guide](guide.html#top) or [this](quince.html), a[i](x).\n\n| Fruit |\n|---|\n| Fig |\n\n"
    recount.run("remember", note + "```c\n[n](y) quince\n```")
    quince = "\x1b[1;33mquince\x1b[0m"
    snippet = f"See the guide or [this]({quince}.html), a[i](x). | Fruit | | Fig | [n](y) {quince}"
    assert snippet in on_terminal(recount, "search", "quince")
