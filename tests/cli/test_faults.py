"""A fault at every step of a run, after which the same command must give what an undisturbed one does."""

import io
import itertools
import os
import random
import signal
import zipfile

import pytest
from chat_server import chat_lines
from embedding_servers import tiny_model
from faults import beside, clone, contents, obey_permissions, stopped, struck

pytestmark = pytest.mark.in_folder


def zipped(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.md"), text)
    return packed.getvalue()


FIRST = {
    "ada.jsonl": chat_lines("I joined Acme today.", speaker="Ada Lee", day="2021-03-05"),
    "work.md": "I wrote a parser in Python.",
    "kiln.md": "Ben Osei lives in Lisbon. The kiln is hot.",
    "notes.zip": zipped(glaze="A glaze needs a day to dry."),
    "noise.xyz": random.Random(1).randbytes(300_000),  # It is kept as a file of its own.
}
SECOND = {
    "later.jsonl": chat_lines("I joined Globex today.", speaker="Ada Lee", day="2023-07-02"),
    "work.md": "I wrote a compiler in Rust.",
    "noise.xyz": random.Random(2).randbytes(300_000),
}


@pytest.fixture
def folder(recount, write):
    model = write(tiny_model(["kiln", "glaze", "parser"]), "model")
    recount.settings = {"embedding.model": model, "ingest.threads": 1}
    return write(FIRST)


@pytest.fixture
def ingest(folder):
    return ["ingest", folder, "--role", "owner"]


def strike_at_every_step(recount, fault, command):
    calm = clone(recount, "calm")
    calm.run(*command)
    expected = contents(calm)
    assert all(expected[kind] for kind in ("claims", "facts", "skills", "found"))
    for step in itertools.count():
        trial = clone(recount, "trial")
        done = struck(trial, fault, step).run(*command, status=None)
        if done.returncode == 0:
            assert contents(trial) == expected
            return step
        if fault == "kill":
            assert done.returncode == -signal.SIGKILL
        else:
            assert (done.returncode, "run the command again" in done.stderr) == (1, True), done.stderr
        assert trial.json("check")["problems"] == [], step
        trial.run(*command)
        assert contents(trial) == expected, step


def test_a_kill_at_every_write_of_a_first_ingest(recount, ingest):
    assert strike_at_every_step(recount, "kill", ingest) > 20


@pytest.mark.parametrize("fault", ["kill", "fill"])
def test_every_write_of_an_ingest_that_adds_changes_and_withdraws(recount, ingest, write, fault):
    recount.run(*ingest)
    (write(SECOND) / "kiln.md").unlink()
    assert strike_at_every_step(recount, fault, ingest) > 15


class TestWhileItIsRead:
    """The long file takes several reads, and each of its texts has one word throughout."""

    @staticmethod
    def files(word):
        return {"a.md": f"A {word}.", "long.txt": f"{word} {'.' * 500}\n\n" * 150, "z.zip": zipped(b=word)}

    @staticmethod
    def texts(recount):
        return {row["source"]: row["markdown"] for row in recount.rows("documents")}

    @pytest.mark.parametrize("change", ["rewritten", "emptied", "removed"])
    def test_no_mixture_is_stored_and_the_next_run_catches_up(self, recount, write, change):
        def disturb():
            write(self.files("glaze"))
            if change != "rewritten":
                for name in ("long.txt", "z.zip"):
                    (folder / name).unlink() if change == "removed" else os.truncate(folder / name, 0)

        recount.settings["ingest.threads"] = 1
        folder = write({})
        disturb()
        recount.ingest(folder, status=None)
        for step in itertools.count():
            trial = beside(recount, f"trial-{step}")
            old = write(self.files("kilns"))
            with stopped(trial, step, "ingest", old, reading=old) as process:
                disturb()
            if not process:
                break
            assert process.returncode in {0, 3}
            for source, text in self.texts(trial).items():
                assert not source.endswith(".txt") or 150 in (text.count("kilns"), text.count("glaze")), step
            trial.ingest(folder, status=None)
            assert self.texts(trial) == self.texts(recount), step
        assert step > 5

    def test_a_log_may_grow(self, recount, write):
        log = write({"a.txt": "A kiln.\n" * 20_000}) / "a.txt"
        with stopped(recount, 2, "ingest", log, reading=log) as process, log.open("a") as end:
            end.write("A glaze.\n")
        assert (process.returncode, recount.found("glaze")) == (0, ["a.txt"])


class TestReadOnly:
    @staticmethod
    def set_writable(recount, is_writable):
        for path in [recount.store, *recount.store.rglob("*")]:
            path.chmod((0o500 if path.is_dir() else 0o400) | 0o200 * is_writable)

    @pytest.mark.parametrize("state", ["closed", "without its log", "killed"])
    def test_it_can_be_read_and_is_not_changed(self, recount, ingest, tmp_path, state):
        recount.store = tmp_path / "a store? #1%"
        recount.run(*ingest)
        if state == "killed":  # The note is then only in the log.
            struck(recount, "kill", 3).run("remember", "A kiln of bricks.", status=-signal.SIGKILL)
            assert (recount.store / "catalog.sqlite-wal").stat().st_size > 0
        if state == "without its log":
            for path in recount.store.glob("catalog.sqlite-*"):
                path.unlink()
        commands = [["search", "kiln"], ["facts", "Acme"], ["skills"], ["export", "claims"], ["check"]]
        writable = clone(recount, "writable")
        expected = [writable.run(*command).stdout for command in commands]
        assert ("bricks" in expected[0]) == (state == "killed")

        self.set_writable(recount, False)
        before = {path: path.is_file() and path.read_bytes() for path in recount.store.rglob("*")}
        assert [recount.run(*one, preexec_fn=obey_permissions).stdout for one in commands] == expected
        for command in (["status"], ["backup", "--to", tmp_path / "saved"]):
            recount.run(*command, preexec_fn=obey_permissions)
        for command in (ingest, ["remember", "A."], ["work"], ["rebuild"]):
            done = recount.run(*command, status=1, preexec_fn=obey_permissions)
            assert "permission" in done.stderr.lower()
        assert {path: path.is_file() and path.read_bytes() for path in recount.store.rglob("*")} == before

        self.set_writable(recount, True)
        recount.run(*ingest, preexec_fn=obey_permissions)
