"""Files past the default limits are refused within a cap on memory, and too little memory fails one file."""

import gzip
import io
import resource
import zipfile

import pytest

MB = 1 << 20

pytestmark = pytest.mark.in_folder


@pytest.fixture
def outcome_within(recount, write):
    """What becomes of `file` under a cap, while its neighbour goes through."""
    folder = write({"z.md": "A kiln."})
    recount.settings["ingest.threads"] = 1

    def outcome_of(file, megabytes):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MB,) * 2)

        if "Sanitizer" in recount.run("--version", status=None, preexec_fn=cap).stderr:
            pytest.skip("a sanitizer reserves terabytes")
        outcomes = recount.outcomes(folder, status=3, preexec_fn=cap)
        assert outcomes.pop("z.md")["status"] == "processed"
        assert {outcome["status"] for outcome in outcomes.values()} == {"failed"}
        file.unlink()
        return " ".join(outcome["reason"] for outcome in outcomes.values())

    return outcome_of


def long_file(write, name, start, megabytes):
    return write({name: start + b"kiln" * (megabytes * MB // 4)}) / name


@pytest.mark.parametrize(
    ("name", "start", "megabytes", "setting"),
    [("a.html", b"<html><p>", 257, "whole_file_mb"), ("a.csv", b"name,note\nAda,", 129, "record_mb")],
)
def test_a_file_past_a_limit_of_size(write, outcome_within, name, start, megabytes, setting):
    assert f"limits.{setting}" in outcome_within(long_file(write, name, start, megabytes), 1024)


def test_an_archive_that_expands_too_far(write, outcome_within):
    file = write({"a.bin.gz": gzip.compress(bytes(MB)) * 1024}) / "a.bin.gz"
    assert "limits.expansion_ratio" in outcome_within(file, 200)


def test_archives_too_deep(write, outcome_within):
    packed = b"A fig."
    for _ in range(50):
        with zipfile.ZipFile(outer := io.BytesIO(), "w") as archive:
            archive.writestr("a.zip", packed)
        packed = outer.getvalue()
    assert "limits.archive_depth" in outcome_within(write({"a.zip": packed}) / "a.zip", 200)


def test_a_file_within_the_limits_that_does_not_fit_fails_alone(write, outcome_within):
    assert "not enough memory" in outcome_within(long_file(write, "a.html", b"<html><p>", 100), 200)
