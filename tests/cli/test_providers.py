"""Other projects' converters ahead of the native ones. Scripts stand in for their programs."""

import signal
import zipfile
from pathlib import Path

import pytest
from provider_programs import small_pdf

PAGE = "<html><title>Glazes</title><p>Native words about celadon.</p></html>"
BINARY = b"\x89PNG\r\n\x1a\n" + bytes(64)
RULE = "-" * 48


def order(kind, names):
    return "--set", f"convert.order.{kind}={names}"


def located(converted, key):
    """Each stretch of the Markdown by its page, slide or sheet."""
    marks, text = converted["source_map"], converted["markdown"].encode()
    ends = [mark["start"] for mark in marks[1:]] + [len(text)] if marks else []
    return {
        mark[key]: text[mark["start"] : end].decode().strip() for mark, end in zip(marks, ends, strict=True)
    }


class TestOrder:
    def test_the_default_runs_no_program(self, programs, convert):
        programs.answer("markitdown", "Provided.")
        assert convert("a.html", PAGE)["converter"].startswith("html/")
        assert programs.calls == []

    @pytest.mark.parametrize(
        ("name", "program", "recorded"),
        [
            ("marker", "marker_single", "marker"),
            ("docling", "docling", "docling/2.5.1"),
            ("markitdown", "markitdown", "markitdown/2.5.1"),
        ],
    )
    def test_the_first_is_used_and_recorded(self, recount, programs, write, name, program, recorded):
        programs.answer(program, "Provided words, naïve.\n", version="2.5.1")
        folder = write({"a.HTM": PAGE, "b.md": "Left alone."})
        recount.ingest(folder, *order("html", f"{name},native"))
        shown = recount.json("show", folder / "a.HTM")
        assert (shown["converter"], shown["markdown"]) == (recorded, "Provided words, naïve.\n")
        assert (shown["title"], shown["role"], shown["warnings"]) == ("Glazes", "other", [])
        assert f"by {recorded} (shown)" in recount.run("show", folder / "a.HTM").stdout
        assert len(programs.calls) == 1

    @pytest.mark.parametrize(
        "yaml",
        [
            "convert:\n  order:\n    html: [docling, native]",
            "convert.order.html:\n  - Docling\n  - native",
            "convert.order:\n  .HTM: docling, native",
            "convert.order.html: docling -> native",
        ],
    )
    def test_a_settings_file_can_give_it(self, recount, write, yaml):
        write({"recount.yaml": yaml}, "store")
        values = {row["key"]: row["value"] for row in recount.json("settings")["settings"]}
        assert values["convert.order.html"] == "docling,native"

    @pytest.mark.parametrize(
        ("setting", "cause"),
        [
            ("convert.order.pdf=dockling", "marker, docling, markitdown, native"),
            ("convert.order.pdf=native,native", "each once"),
            ("convert.order.pdf=", "must list"),
            ("convert.order.../x=docling", "no setting"),
            ("convert.order=docling", "convert.order.pdf"),
        ],
    )
    def test_a_wrong_one_is_refused(self, recount, setting, cause):
        assert cause in recount.run("status", "--set", setting, status=2).stderr

    def test_a_provider_can_follow_native_for_files_without_text(self, programs, convert):
        programs.answer("docling", "Read from the scan.")
        behind = order("pdf", "native,docling")
        assert convert("a.pdf", small_pdf("Typed words."), *behind)["converter"].startswith("pdf/")
        assert programs.calls == []
        scanned = convert("b.pdf", small_pdf(None), *behind)
        assert (scanned["converter"], scanned["markdown"]) == ("docling/1.0", "Read from the scan.\n")


class TestGivingWay:
    def test_a_missing_one_is_named(self, programs, convert):
        programs.answer("markitdown", "Provided.")
        converted = convert("a.html", PAGE, *order("html", "marker,markitdown,native"))
        assert converted["converter"] == "markitdown/1.0"
        assert converted["warnings"] == [
            "marker_single is not on PATH. `pip install 'marker-pdf'` installs it.",
            "It was converted by markitdown/1.0 instead.",
        ]

    @pytest.mark.parametrize(
        ("action", "limit", "cause"),
        [
            ("sys.exit(f'noise\\nbad {given.file}')", None, 'status 1, saying "bad input.html".'),
            ("output.write_text('Half'); os.kill(os.getpid(), 9)", None, "crashed (Killed)"),
            ("pass", None, "wrote no Markdown"),
            ("output.write_text('<!-- image -->\\n\\n')", None, "found no text"),
            ("output.write_bytes(bytes(range(1, 7)) * 99)", None, "binary data"),
            ("time.sleep(60)", "seconds=1", "more than 1 s"),
            ("held = b'x' * 200_000_000; time.sleep(60)", "memory_mb=64", "more than 64 MB of memory"),
            ("output.write_text('word ' * 300_000)", "output_mb=1", "wrote more than 1 MB"),
            ("Path('x').write_text('x' * 2**21); time.sleep(60)", "output_mb=1", "wrote more than 1 MB"),
        ],
    )
    def test_a_fault_or_a_limit_is_named(self, recount, programs, convert, action, limit, cause):
        programs.script("docling", action)
        limits = ("--set", f"limits.provider_{limit}") if limit else ()
        converted = convert("a.html", PAGE, *order("html", "docling,native"), *limits)
        assert converted["converter"].startswith("html/")
        assert "Native words" in converted["markdown"]
        assert cause in converted["warnings"][0]
        assert list(programs.temporary.iterdir()) == []

    def test_a_file_fails_alone_when_all_fail(self, recount, programs, write):
        programs.script("docling", "sys.exit('no models')")
        programs.script("markitdown", "sys.exit('no extra')")
        folder = write({"a.html": PAGE, "b.md": "Fine."})
        outcomes = recount.outcomes(folder, *order("html", "docling,markitdown"), status=3)
        assert (outcomes["a.html"]["status"], outcomes["b.md"]["status"]) == ("failed", "processed")
        assert "no models" in outcomes["a.html"]["reason"]
        assert "no extra" in outcomes["a.html"]["reason"]

    def test_a_type_without_a_native_converter_waits_for_its_provider(self, recount, programs, write):
        recount.settings["convert.order.tiff"] = "docling"
        folder = write({"scan.tif": BINARY})
        outcome = recount.outcomes(folder)["scan.tif"]
        assert (outcome["status"], "docling is not on PATH" in outcome["reason"]) == ("delayed", True)
        (folder / "scan.tif").unlink()
        programs.answer("docling", "Invoice for clay.")
        assert recount.json("work")["materials"]["processed"] == 1
        assert [hit["roles"] for hit in recount.search("invoice")] == [["other"]]


class TestRunning:
    def test_a_name_never_reaches_the_program(self, recount, programs, write, tmp_path):
        programs.script("markitdown", "output.write_text(text)")
        names = ["--output=x.html", "$(touch made); `touch made`.html", "a b\n'c\".html"]
        with zipfile.ZipFile(write({name: f"Text {i}" for i, name in enumerate(names)}) / "z.zip", "w") as z:
            z.writestr("-o.html", "Text 3")
        recount.ingest(tmp_path / "in", *order("html", "markitdown"), cwd=tmp_path)
        assert sorted(row["markdown"] for row in recount.rows("documents")) == [
            f"Text {i}\n" for i in range(4)
        ]
        for call in programs.calls:
            private = Path(call["folder"]).parent
            assert call["argv"][1:] == [str(private / "input.html"), "--output", "input.md"]
            assert (private.parent, call["mode"]) == (programs.temporary, 0o700)
        assert list(tmp_path.rglob("made")) + list(programs.temporary.iterdir()) == []

    def test_no_more_run_at_once_than_allowed(self, recount, programs, write, tmp_path):
        busy = str(tmp_path / "busy")
        programs.script(
            "docling", f"os.mkdir({busy!r}); time.sleep(.05); os.rmdir({busy!r}); output.write_text(text)"
        )
        recount.settings |= {"convert.provider_jobs": 1, "ingest.threads": 4}
        folder = write({f"{i}.html": f"Text {i}" for i in range(4)})
        assert recount.ingest(folder, *order("html", "docling"))["materials"]["processed"] == 4

    def test_ctrl_c_ends_the_program_and_falls_back_on_nothing(self, recount, programs, write, eventually):
        programs.script("docling", "time.sleep(60)")
        process = recount.start("ingest", write({"a.html": PAGE}), *order("html", "docling,native"))
        eventually(lambda: programs.calls)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=20)
        assert (process.returncode, recount.rows("documents")) == (1, [])
        assert list(programs.temporary.iterdir()) == []

    def test_a_dry_run_starts_none(self, recount, programs, write):
        programs.answer("docling", "Provided.")
        summary = recount.ingest(write({"a.tiff": BINARY}), "--dry-run", *order("tiff", "docling"))
        assert (summary["materials"]["processed"], programs.calls) == (1, [])
        assert "providers" in summary["notes"][0]

    def test_long_output_is_kept_whole(self, recount, programs, write):
        programs.script(
            "docling", "output.write_text('---\\na: b\\n---\\n\\n' + 'é' * 400_000 + '\\n\\nEnd.\\n')"
        )
        recount.ingest(write({"a.html": PAGE}), *order("html", "docling"))
        assert recount.rows("documents")[0]["markdown"] == "---\na: b\n---\n\n" + "é" * 400_000 + "\n\nEnd.\n"
        recount.run("check")

    def test_doctor_reports_each_that_is_set(self, recount, programs):
        programs.answer("docling", "", version="2.5.1")
        programs.answer("markitdown", "")
        answer = recount.json("doctor", *order("pdf", "marker,docling,native"), *order("docx", "docling"))
        checks = {check["name"]: check for check in answer["checks"]}
        assert (checks["marker"]["status"], checks["docling"]["status"]) == ("degraded", "ready")
        assert "pip install 'marker-pdf'" in checks["marker"]["detail"]
        assert (
            checks["docling"]["detail"]
            == f"docling/2.5.1, at {programs.folder}/docling, is set for docx, pdf."
        )
        assert "markitdown" not in checks


class TestLocations:
    def test_markers_pages_count_from_one(self, recount, programs, write):
        programs.answer(
            "marker_single",
            f"\n\n{{0}}{RULE}\n\n# A\n\nFirst.\n\n{{1}}{RULE}\n\n{{2}}{RULE}\n\n# B\n\nThird.",
        )
        recount.ingest(write({"a.pdf": small_pdf("Native.")}), *order("pdf", "marker"))
        assert [recount.search(word)[0]["page"] for word in ("first", "third")] == [1, 3]
        document = recount.rows("documents")[0]
        assert document["markdown"] == "# A\n\nFirst.\n\n# B\n\nThird.\n"
        assert (document["title"], document["time"][:10]) == ("Kiln log", "2021-03-04")

    @pytest.mark.parametrize(
        ("markdown", "pages"),
        [
            ("One.\n\n\f\fThree.\n\n", {1: "One.", 3: "Three."}),
            ("One.\n\n\fThree.\n\n", {}),
            ("One.\n\nThree.\n\n", {}),
        ],
    )
    def test_form_feeds_count_only_where_they_add_up(self, programs, convert, markdown, pages):
        programs.answer("markitdown", markdown)
        converted = convert("a.pdf", small_pdf("One.", None, "Three."), *order("pdf", "markitdown"))
        assert (located(converted, "page"), converted["markdown"]) == (pages, "One.\n\nThree.\n")

    def test_slides_and_sheets(self, programs, convert):
        programs.answer("markitdown", "<!-- Slide number: 1 -->\n# A\n\n<!-- Slide number: 2 -->\n# B")
        slides = convert("a.pptx", BINARY, *order("pptx", "markitdown"))
        assert (located(slides, "slide"), slides["role"]) == ({1: "# A", 2: "# B"}, "owner")
        programs.answer("markitdown", "## May\n| a |\n\n## June\n| b |")
        sheets = convert("a.xlsx", BINARY, *order("xlsx", "markitdown"))
        assert located(sheets, "sheet") == {"May": "## May\n| a |", "June": "## June\n| b |"}
