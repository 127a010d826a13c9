"""The unpacked tarball does the main job, with nothing of the build's environment."""

import re
from pathlib import Path

from conftest import ENVIRONMENT, PROJECT
from pdf_files import pdf, text
from picture_files import png

GLIBC = re.compile(r"(ld-linux|lib(c|m|dl|pthread|resolv|rt|util|nss_\w+))[.-].*")
# Its font is not embedded and has no map to Unicode, so only Poppler's data says what the codes mean.
JAPANESE_PDF = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 48>> stream
BT /F 12 Tf 72 700 Td <%b> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type0/BaseFont/Ryumin/Encoding/90ms-RKSJ-H/DescendantFonts[6 0 R]>> endobj
6 0 obj <</Type/Font/Subtype/CIDFontType0/BaseFont/Ryumin
/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>> endobj
trailer <</Root 1 0 R>>
""" % "陶芸の窯焚".encode("shift_jis").hex().encode()


def test_the_main_job_loads_only_from_the_package_and_glibc(user, prefix):
    user.write("in/boiler.pdf", pdf(text(72, 72, "The boiler is serviced every October by the plumber.")))
    user.write("in/cat.md", "Our cat refuses to eat anything but tuna.")
    user.env |= {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": str(user.home / "loader")}

    summary = user.recount("ingest", "in", prefix / "share/doc/recount/examples")
    assert summary["pending"]["embed"] == 0, summary["notes"]
    assert list(user.home.glob(".cache/huggingface/hub/models--*")), "the model was downloaded"
    [best] = user.recount("search", "heating maintenance", "--by", "meaning", "-k", "1")["results"]
    assert Path(best["source"]).name == "boiler.pdf"
    assert user.recount("facts", "where does Tomasz live")["facts"][0]["object"]["name"] == "Leeds"
    user.recount("check")
    assert user.run(prefix / "lib/recount/recount-picture", "64", input=png()).startswith(b"\xff\xd8")

    account = "".join(log.read_text() for log in user.home.glob("loader.*"))
    loaded = {Path(path) for path in re.findall(r"calling init: (.+)", account)}
    assert {path.parent for path in loaded if not GLIBC.fullmatch(path.name)} == {prefix / "lib/recount"}
    assert {"libonnxruntime", "libpoppler", "libleptonica"} <= {path.name.split(".")[0] for path in loaded}


def test_a_japanese_pdf_is_read_with_the_bundled_character_maps(user):
    user.write("kiln.pdf", JAPANESE_PDF)
    assert "陶芸の窯焚" in user.recount("convert", "kiln.pdf")["markdown"]


def test_time_zones_and_charsets_are_known(user):
    user.write("summer.md", "---\ndate: 2024-07-01 12:00\n---\nDéjà vu".encode("cp1252"))
    converted = user.recount(
        "convert", "summer.md", "--timezone", "Pacific/Chatham", "--set", "convert.charset=windows-1252"
    )
    assert converted["time"] == "2024-07-01T12:00:00+12:45"
    assert "Déjà vu" in converted["markdown"]


def test_no_file_names_the_environment_or_the_checkout(prefix):
    paths = [bytes(ENVIRONMENT), bytes(PROJECT / "src"), bytes(PROJECT / "build")]
    files = (file for file in prefix.rglob("*") if file.is_file())
    assert [file.name for file in files if any(map(file.read_bytes().__contains__, paths))] == []


def test_the_licences_of_what_is_bundled_come_with_it(prefix):
    folder = prefix / "share/doc/recount/licences"
    index = (folder / "README.md").read_text()
    for package in ("poppler", "poppler-data", "ca-certificates", "libstdcxx", "onnxruntime-cpp", "cli11"):
        assert f"| {package} |" in index
        assert list((folder / package).iterdir())
    assert "| cmake |" not in index
    assert "Preact" in (folder / "web-app.txt").read_text().title()
