"""OCR and transcription with scripted tools: what waits, what runs, what is recorded, and what fails."""

import io
import shutil
import signal
import threading
import zipfile
from contextlib import closing
from email.message import EmailMessage

import pytest
from media_tools import Tools, TranscriptionService, is_alive, picture, recording
from pdf_files import PICTURE, pdf, text
from traces import traces

TYPED = text(72, 200, "The kiln was fired on Monday.")
SUBTITLES = "1\n00:01:05,000 --> 00:01:07,000\nThe shelves had warped.\n"


@pytest.fixture
def tools(recount, tmp_path):
    return Tools(recount, tmp_path)


@pytest.fixture
def server(recount, tools):
    tools.install("ffmpeg", "ffprobe")
    with closing(TranscriptionService()) as service:
        recount.settings |= {"speech.provider": "openai_compatible", "speech.base_url": f"{service.url}/v1/"}
        yield service


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def findings(recount):
    return {check["name"]: check for check in recount.json("doctor")["checks"]}


def statuses(recount):
    return [findings(recount)[route]["status"] for route in ("ocr", "transcription", "key frames")]


@pytest.mark.parametrize("later_run", ["ingest", "work"])
@pytest.mark.parametrize(
    ("name", "content", "step", "word"),
    [
        ("a.PNG", picture("a sign for celadon"), "make ocr", "celadon"),
        ("a.pdf", pdf(PICTURE), "make ocr", "ledger"),
        ("a.mp3", recording(), "make speech", "crawled"),
        ("a.mp4", recording("%frames"), "make speech", "ledger"),
        ("a.zip", zipped({"a.png": picture("a sign for celadon")}), "make ocr", "celadon"),
    ],
    ids=["picture", "scan", "sound", "video", "member"],
)
def test_a_file_waits_for_its_tool_and_then_goes_through(
    recount, write, tools, name, content, step, word, later_run
):
    folder = write({name: content})
    [outcome] = recount.outcomes(folder).values()
    assert outcome["status"] == "delayed"
    assert step in outcome["reason"]

    tools.install()
    if later_run == "work":
        shutil.rmtree(folder)
    summary = recount.json("work") if later_run == "work" else recount.ingest(folder)
    assert summary["materials"]["processed"] == 1
    assert len(recount.found(word)) == 1
    assert recount.listed("work") == []
    recount.run("check")


def test_a_passage_from_a_picture_says_what_read_it_and_where(recount, write, tools):
    tools.install()
    recount.ingest(write({"a.png": picture("# Glaze *tests*")}))
    [found] = recount.search("glaze", "--where", "read_with=tesseract/1.2.3:eng")
    assert found["text"] == r"\# Glaze \*tests\*"
    assert found["region"] == {"left": 0.1, "top": 0.2, "right": 0.5, "bottom": 0.3}
    assert (found["derivation"], found["evidence_mode"]) == ("ocr", "source_expression")
    assert (found["derived_by"], found["roles"]) == ("tesseract/1.2.3:eng", ["other"])


def test_what_ocr_is_unsure_of_is_left_out_and_much_of_it_is_a_warning(convert, tools):
    tools.install()
    assert convert("a.png", picture("Closed today\n?wv ii"))["warnings"] == []
    result = convert("b.png", picture("Closed today\n" + "?wv ii llh mmw rrn\n" * 9))
    assert result["markdown"] == "Closed today\n"
    assert "ocr.languages" in result["warnings"][0]


def test_a_picture_without_text_is_skipped_and_not_read_again(recount, write, tools):
    tools.install()
    folder = write({"a.png": picture("")})
    for _ in range(2):
        assert recount.outcomes(folder)["a.png"]["reason"].startswith("It has no text. A model can")
    assert len(tools.calls()) == 1


def test_only_the_pages_without_text_go_to_ocr(recount, write, tools):
    tools.install()
    recount.ingest(write({"typed.pdf": pdf(TYPED, "", TYPED)}))
    assert tools.calls() == []
    recount.ingest(write({"mixed.pdf": pdf(TYPED, PICTURE, "", TYPED, PICTURE)}))
    assert len(tools.calls()) == 2
    marks = recount.json("show", recount.search("ledger")[0]["document"])["source_map"]
    assert [(mark["page"], mark["derivation"]) for mark in marks] == [
        (1, None),
        (2, "ocr"),
        (4, None),
        (5, "ocr"),
    ]


@pytest.mark.parametrize("later_run", ["ingest", "work"])
def test_a_partly_scanned_file_is_searchable_at_once_and_completed_later(recount, write, tools, later_run):
    folder = write({"a.pdf": pdf(TYPED, PICTURE)})
    again = ["work"] if later_run == "work" else ["ingest", folder]
    outcome = recount.outcomes(folder)["a.pdf"]
    assert (outcome["status"], recount.found("kiln")) == ("processed", ["a.pdf"])
    assert "page 2" in outcome["reason"]
    assert "make ocr" in outcome["reason"]
    assert recount.json(*again)["materials"]["processed"] == 0

    tools.install()
    assert recount.json(*again)["documents"]["changed"] == 1
    [found] = recount.search("ledger")
    assert found["page"] == 2
    assert len(recount.json("show", found["document"])["versions"]) == 2
    assert recount.listed("materials")[0]["reason"] is None
    recount.run(*again)
    assert len(tools.calls()) == 1


def test_forgetting_a_partly_scanned_file_leaves_nothing_to_complete(recount, write, tools):
    folder = write({"a.pdf": pdf(text(72, 200, "Zqxjvw fired it."), PICTURE) + b"%zqxjvw"})
    recount.ingest(folder)
    recount.run("forget", folder / "a.pdf", "--yes")
    tools.install()
    recount.run("work")
    assert (tools.calls(), traces(recount)) == ([], [])


def test_reconverting_without_the_tool_keeps_what_it_read(recount, write, tools):
    tools.install()
    recount.ingest(write({"a.pdf": pdf(TYPED, PICTURE)}))
    (tools.folder / "bin/tesseract").unlink()
    assert "would lose text" in recount.run("reconvert", "--force", status=3).stdout
    assert recount.found("ledger") == ["a.pdf"]


@pytest.mark.parametrize("languages", ["eng+deu", "ENG, Deu", "[eng, deu]", "\n  - eng\n  - deu"])
def test_languages_are_taken_as_people_write_them(convert, write, tools, languages):
    tools.install()
    config = write({"recount.yaml": f"ocr.languages: {languages}\n"}, "config") / "recount.yaml"
    convert("a.png", picture("Brand"), "--config", config)
    assert "eng+deu" in tools.calls()[0]["argv"]


def test_a_language_that_is_missing_is_named(recount, write, tools):
    tools.install()
    recount.settings["ocr.languages"] = "german"
    outcome = recount.outcomes(write({"a.png": picture("Brand")}))["a.png"]
    assert outcome["status"] == "delayed"
    assert '"german"' in outcome["reason"]
    assert findings(recount)["ocr"]["status"] == "degraded"


def test_what_is_not_a_picture_never_reaches_tesseract(recount, write, tools):
    """It would take it for a list of files to open."""
    tools.install()
    outcome = recount.outcomes(write({"a.png": b"other.png\n" + bytes(64)}), status=3)["a.png"]
    assert ("not a picture" in outcome["reason"], tools.calls()) == (True, [])


def test_text_with_the_extension_of_a_video_is_text(convert, tools):
    tools.install()
    assert convert("a.ts", "export const cones = 6;\n")["converter"].startswith("code")


def test_a_dry_run_starts_no_tool(recount, write, tools):
    folder = write({"a.png": picture("sign"), "b.pdf": pdf(PICTURE), "c.mp3": recording()})
    assert recount.ingest(folder, "--dry-run")["materials"]["delayed"] == 2
    tools.install()
    assert "leaves out OCR" in recount.run("ingest", folder, "--dry-run").stderr
    assert tools.calls() == []


def test_a_route_that_is_switched_off_starts_no_tool(recount, write, tools):
    tools.install()
    recount.settings |= {"ocr.provider": "none", "speech.provider": "none"}
    outcomes = recount.outcomes(
        write({"a.png": picture("sign"), "b.pdf": pdf(PICTURE), "c.mp4": recording()})
    )
    assert all("switched off" in outcome["reason"] for outcome in outcomes.values())
    assert (statuses(recount), tools.calls()) == (["disabled"] * 3, [])


def test_the_pictures_in_mail_are_read_on_request_and_its_scans_always(recount, convert, tools):
    tools.install()
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ada@example.org", "Papers"
    mail.set_content("Here they are.")
    mail.add_attachment(pdf(PICTURE), maintype="application", subtype="pdf", filename="scan.pdf")
    mail.add_attachment(picture("a sign for celadon"), maintype="image", subtype="png", filename="sign.png")
    result = convert("a.eml", bytes(mail))
    assert ["ledger" in result["markdown"], "celadon" in result["markdown"]] == [True, False]
    assert "convert.attached_media" in result["attachments"][1]["note"]
    assert result["metadata"]["read_with"] == ["tesseract/1.2.3:eng"]
    recount.settings["convert.attached_media"] = "true"
    assert "celadon" in convert("a.eml", bytes(mail))["markdown"]


def test_each_stretch_of_speech_is_a_passage_that_cites_its_second(recount, write, tools):
    tools.install()
    recount.ingest(write({"a.m4a": recording()}))
    assert [row["text"] for row in recount.rows("passages")] == ["We loaded the kiln.", "The glaze crawled."]
    [found] = recount.search("glaze")
    assert (found["seconds"], found["derivation"]) == (7, "transcription")
    assert found["metadata"]["read_with"] == ["ffmpeg/1.2.3", "whisper.cpp/whisper-base"]
    assert "a.m4a, at 0:07" in recount.run("search", "glaze").stdout


def test_a_video_is_transcribed_while_its_frames_wait(recount, write, tools):
    tools.install()
    (tools.folder / "bin/tesseract").unlink()
    outcome = recount.outcomes(write({"a.mp4": recording("%frames")}))["a.mp4"]
    assert (outcome["status"], recount.found("glaze")) == ("processed", ["a.mp4"])
    assert "make ocr" in outcome["reason"]
    tools.install("tesseract")
    recount.run("work")
    assert recount.found("ledger") == recount.found("glaze") == ["a.mp4"]
    assert len(tools.calls("tesseract")) == 1  # The second frame is like the first.


@pytest.mark.parametrize("later_run", ["ingest", "work", "reconvert"])
@pytest.mark.parametrize(
    ("first", "then", "word"), [("whisper-cli", "tesseract", "glaze"), ("tesseract", "whisper-cli", "ledger")]
)
def test_a_host_with_other_tools_keeps_what_a_video_gave(recount, write, tools, later_run, first, then, word):
    tools.install()
    (tools.folder / "bin" / then).unlink()
    folder = write({"a.mp4": recording("%frames")})
    recount.ingest(folder)
    (tools.folder / "bin" / first).unlink()
    tools.install(then)
    again = [later_run, *{"ingest": [folder], "work": [], "reconvert": ["--force"]}[later_run]]
    said = recount.run(*again, status=None).stdout
    assert recount.found(word) == ["a.mp4"]
    assert "would lose text" in said

    tools.install()
    recount.run("work")
    assert recount.found("ledger") == recount.found("glaze") == ["a.mp4"]
    assert recount.listed("work") == []


def test_without_a_tool_other_options_lose_no_text_and_an_edit_goes_through(recount, write, tools):
    tools.install()
    folder = write({"a.pdf": pdf(TYPED, PICTURE), "b.pdf": pdf(TYPED, PICTURE)})
    recount.ingest(folder)
    (tools.folder / "bin/tesseract").unlink()
    write({"b.pdf": pdf(text(72, 200, "A teapot."), PICTURE)})
    recount.ingest(folder, "--role", "owner")
    assert (recount.found("ledger"), recount.found("teapot")) == (["a.pdf"], ["b.pdf"])
    (folder / "a.pdf").unlink()
    recount.ingest(folder)
    assert recount.found("ledger") == []


def test_a_file_that_is_queued_again_while_its_job_runs_gets_the_new_options(
    recount, write, server, eventually
):
    folder = write({"a.mp3": recording()})
    recount.ingest(folder, "--queue")
    may_answer, answer = threading.Event(), server.answer
    server.answer = lambda request: may_answer.wait(30) and answer(request)
    with recount.start("work") as worker:
        eventually(lambda: server.requests)
        recount.ingest(folder, "--queue", "--role", "owner")
        may_answer.set()
        worker.communicate()
    assert [found["roles"] for found in recount.search("cones")] == [["owner"]]


def video_text(recount):
    return next(row["markdown"] for row in recount.rows("documents") if row["source"].endswith(".mp4"))


@pytest.mark.parametrize("name", ["talk.srt", "Talk.SRT", "talk.en-GB.srt", "talk.mp4.srt"])
@pytest.mark.parametrize("is_packed", [False, True])
def test_subtitles_beside_a_video_are_preferred(recount, write, tools, name, is_packed):
    tools.install()
    files = {"talk.mp4": recording(), name: SUBTITLES}
    recount.ingest(write({"all.zip": zipped(files)} if is_packed else files))
    recount.run("reconvert", "--force")
    assert video_text(recount) == "The shelves had warped.\n"
    assert [found["seconds"] for found in recount.search("warped")] == [65]
    assert tools.calls("whisper-cli") == []


def test_a_video_follows_its_subtitles_as_they_come_change_and_go(recount, write, tools):
    tools.install()
    folder = write({"talk.mp4": recording(), "talks.srt": SUBTITLES})
    recount.ingest(folder)
    assert "kiln" in video_text(recount)
    for word in ("warped", "cracked"):
        recount.ingest(write({"talk.srt": SUBTITLES.replace("warped", word)}))
        assert video_text(recount) == f"The shelves had {word}.\n"
    assert recount.ingest(folder)["materials"]["unchanged"] == 3
    (folder / "talk.srt").unlink()
    recount.ingest(folder)
    assert "kiln" in video_text(recount)


def test_subtitles_need_no_tool(recount, write):
    recount.ingest(write({"talk.mp4": recording(), "talk.srt": SUBTITLES}))
    assert video_text(recount) == "The shelves had warped.\n"


def test_a_server_transcribes(recount, write, server):
    recount.settings |= {"speech.api_key_env": "SPEECH_KEY", "speech.language": "en-GB"}
    recount.env["SPEECH_KEY"] = "the-key"
    recount.ingest(write({"private name.mp3": recording()}))
    [found] = recount.search("cones")
    assert (found["seconds"], found["derived_by"]) == (4, "openai_compatible/whisper-1")
    [request] = server.requests
    assert (request.path, request.authorization) == ("/v1/audio/transcriptions", "Bearer the-key")
    for part in (b'"language"\r\n\r\nen\r\n', b"verbose_json", b'filename="sound.wav"', b"WAVEfmt"):
        assert part in request.body
    assert b"private" not in request.body


@pytest.mark.parametrize(("status", "reply"), [(503, {}), (401, {}), (200, {"hello": 1})])
def test_a_recording_waits_for_a_server_that_does_not_answer(recount, write, server, status, reply):
    good, server.status, server.reply = server.reply, status, reply
    assert recount.outcomes(write({"a.mp3": recording()}))["a.mp3"]["status"] == "delayed"
    assert findings(recount)["transcription"]["status"] == "degraded"
    server.status, server.reply = 200, good
    recount.run("work")
    assert recount.found("cones") == ["a.mp3"]


def test_doctor_reports_each_route(recount, tools):
    assert statuses(recount) == ["disabled"] * 3
    assert "make ocr" in findings(recount)["ocr"]["detail"]
    tools.install("tesseract", "whisper-cli")
    assert statuses(recount) == ["ready", "degraded", "degraded"]
    assert "make speech MODEL=openai/whisper-base" in findings(recount)["transcription"]["detail"]
    tools.install()
    assert statuses(recount) == ["ready"] * 3


@pytest.mark.parametrize("tool", ["tesseract", "ffprobe", "ffmpeg", "whisper-cli"])
@pytest.mark.parametrize(
    ("fault", "reason"), [("crash", "crashed"), ("hang", "more than 2 s"), ("swell", "100 MB")]
)
def test_a_fault_fails_one_file_and_leaves_nothing_behind(
    recount, write, tools, eventually, tool, fault, reason
):
    tools.install()
    limits = ["limits.ocr_seconds", "limits.recording_seconds"] if fault == "hang" else []
    recount.settings |= dict.fromkeys(limits, 2) | {"limits.media_memory_mb": 100}
    kind, make = ("png", picture) if tool == "tesseract" else ("mp3", recording)
    folder = write({f"bad.{kind}": make(f"%{tool}-{fault}"), f"good.{kind}": make("the glaze")})
    outcome = recount.outcomes(folder, status=3)[f"bad.{kind}"]
    assert outcome["status"] == "failed"
    assert tool in outcome["reason"]
    assert reason in outcome["reason"]
    assert recount.found("glaze") == [f"good.{kind}"]
    eventually(lambda: not any(is_alive(call["pid"]) for call in tools.calls()), seconds=5)
    assert list(tools.temporary.iterdir()) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_notes_do_not_wait_for_a_tool_and_it_ends_with_recount(recount, write, tools, eventually, ending):
    tools.install()
    recount.settings["ingest.threads"] = 1
    folder = write({"a.png": picture("%tesseract-hang"), "z.zip": zipped({"z.md": "Celadon."})})
    with recount.start("ingest", folder) as run:
        try:
            eventually(lambda: len(tools.calls()) == 2 and recount.found("celadon"))
        finally:
            run.send_signal(ending)
    eventually(lambda: not any(is_alive(call["pid"]) for call in tools.calls()), seconds=5)


def test_a_recording_past_the_limit_is_refused_before_any_tool_runs(recount, write, tools):
    tools.install()
    recount.settings["limits.media_file_mb"] = 1
    outcome = recount.outcomes(write({"a.mp4": recording("x" * (1 << 20))}), status=3)["a.mp4"]
    assert ("limits.media_file_mb" in outcome["reason"], tools.calls()) == (True, [])
