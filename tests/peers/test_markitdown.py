"""The real `markitdown` as a provider. `make converter-peers` installs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
OFFICE = ROOT / "tests/fixtures/office"
sys.path.append(str(ROOT / "tests/cli"))
from provider_programs import small_pdf  # noqa: E402


@pytest.fixture
def recount(tmp_path):
    def run(*args, order="markitdown,native", status=0):
        orders = [f"--set=convert.order.{kind}={order}" for kind in ("pdf", "docx", "pptx", "xlsx")]
        command = [os.environ["RECOUNT"], "--store", tmp_path / "store", "--set=embedding.provider=none"]
        environment = os.environ | {"PATH": os.environ["RECOUNT_CONVERTERS_ENV"] + "/bin"}
        done = subprocess.run([*command, *orders, *args, "--json"], env=environment, capture_output=True)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    return run


def test_a_pdf_is_converted_again_and_keeps_its_pages(recount, tmp_path):
    file = tmp_path / "--log $(x).pdf"
    file.write_bytes(small_pdf("The kiln was lit.", None, "The glaze crawled."))
    recount("ingest", file, order="native")
    assert recount("reconvert")["conversions"][0]["to"] == "markitdown/0.1.9"
    shown = recount("show", file)
    assert (shown["markdown"], shown["title"]) == ("The kiln was lit.\n\nThe glaze crawled.\n", "Kiln log")
    assert [mark["page"] for mark in shown["source_map"]] == [1, 3]
    assert [row["converter"].split("/")[0] for row in shown["versions"]] == ["markitdown", "pdf"]


@pytest.mark.parametrize(("name", "key"), [("plans.pptx", "slide"), ("sales.xlsx", "sheet")])
def test_slides_and_sheets_are_those_of_the_native_converter(recount, name, key):
    theirs, ours = recount("convert", OFFICE / name), recount("convert", OFFICE / name, order="native")
    assert (theirs["converter"], theirs["warnings"]) == ("markitdown/0.1.9", [])
    places = {mark[key] for mark in ours["source_map"]}
    assert len(places) > 1
    assert {mark[key] for mark in theirs["source_map"]} >= places
    assert "Slide number" not in theirs["markdown"]


def test_a_file_that_it_refuses_fails_with_its_reason_and_the_native_one(recount):
    (failure,) = recount("ingest", OFFICE / "encrypted.docx", status=3)["reasons"]
    assert failure["reason"].startswith("markitdown ended with status 1, saying")
    assert "password" in failure["reason"]
