"""A PDF worker that crashes, hangs or swells fails one file."""

import os
import shutil
import signal
import sys
import zipfile
from pathlib import Path

import conftest
import pytest
from media_tools import is_alive
from pdf_files import pdf, text

# Misbehaves as the first file asks, or else becomes the real worker.
STAND_IN = """#!{python}
import os, select, time
select.select([0], [], [])
with open({log!r}, "a") as log:
    print(os.getpid(), file=log)
asked = os.pread(3, 1 << 20, 0)
if b"%crash" in asked:
    os.abort()
if b"%nonsense" in asked:
    os.write(1, b"nonsense" * 9)
if b"%swell" in asked:
    ballast = b"x" * (200 << 20)
if any(word in asked for word in (b"%hang", b"%swell", b"%nonsense")):
    time.sleep(100)
os.execv({worker!r}, [{worker!r}])
"""


def saying(words):
    return pdf(text(72, 200, words))


@pytest.fixture
def workers(tmp_path, monkeypatch):
    """Puts the stand-in beside a copy of the program. Returns a function that lists the workers started."""
    folder, log = tmp_path / "bin", tmp_path / "workers"
    folder.mkdir()
    log.touch()
    real = str(conftest.PROGRAM.with_name("recount-pdf"))
    monkeypatch.setattr(conftest, "PROGRAM", Path(shutil.copy(conftest.PROGRAM, folder / "recount")))
    (folder / "recount-pdf").write_text(STAND_IN.format(python=sys.executable, log=str(log), worker=real))
    (folder / "recount-pdf").chmod(0o755)
    return lambda: log.read_text().split()


@pytest.mark.parametrize(
    ("fault", "setting", "reason"),
    [
        (b"%crash", {}, "crashed"),
        (b"%nonsense", {}, "makes no sense"),
        (b"%hang", {"limits.pdf_seconds": 2}, "more than 2 s"),
        (b"%swell", {"limits.pdf_memory_mb": 150}, "more than 150 MB"),
    ],
)
def test_a_fault_fails_one_file(recount, write, workers, fault, setting, reason):
    recount.settings |= setting | {"ingest.threads": 1}
    outcomes = recount.outcomes(
        write({"a.pdf": saying("bisque") + fault, "b.pdf": saying("celadon")}), status=3
    )
    assert outcomes["a.pdf"]["status"] == "failed"
    assert reason in outcomes["a.pdf"]["reason"]
    assert recount.found("celadon") == ["b.pdf"]
    assert not any(map(is_alive, workers()))


def test_one_worker_reads_file_after_file_also_from_an_archive(recount, write, workers):
    recount.settings["ingest.threads"] = 1
    folder = write(
        {"a.pdf": saying("bisque " * 9), "b.pdf": b"%PDF-1.4 and no more", "c.pdf": saying("celadon")}
    )
    with zipfile.ZipFile(folder / "d.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("e.pdf", saying("tenmoku"))
    recount.ingest(folder, status=3)
    assert [len(recount.found(word)) for word in ("bisque", "celadon", "tenmoku")] == [1, 1, 1]
    assert len(workers()) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_program(recount, write, workers, eventually, stop):
    with recount.start("ingest", write({"a.pdf": saying("bisque") + b"%hang"})) as run:
        eventually(workers)
        os.kill(run.pid, stop)
        run.communicate(timeout=20)
    eventually(lambda: not is_alive(workers()[0]))


def test_a_missing_worker_delays_the_file(recount, write, workers):
    conftest.PROGRAM.with_name("recount-pdf").unlink()
    outcome = recount.outcomes(write({"a.pdf": saying("bisque")}))["a.pdf"]
    assert outcome["status"] == "delayed"
    assert "recount-pdf is missing" in outcome["reason"]
