"""The real Tesseract, FFmpeg, whisper.cpp and Whisper model, on pictures and speech that are made here.

`make test-media` installs them, and says where.
"""

import json
import os
import subprocess
import wave
from pathlib import Path

import pytest
from pdf_files import pdf, text

SPEECH_TOOLS = Path(os.environ["SPEECH_TOOLS"])
RATE = 16000


@pytest.fixture
def recount(tmp_path):
    def run(*args, status=0):
        settings = ["--set=embedding.provider=none", "--set=speech.model=whisper-tiny"]
        command = [os.environ["RECOUNT"], "--store", tmp_path / "store", *settings, *args, "--json"]
        tools = {"RECOUNT_OCR_ENV": os.environ["OCR_TOOLS"], "RECOUNT_SPEECH_ENV": SPEECH_TOOLS}
        done = subprocess.run(command, env=os.environ | tools, capture_output=True, check=False)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    return run


def ffmpeg(*args):
    command = [SPEECH_TOOLS / "bin/ffmpeg", "-v", "error", "-nostdin", *args]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def lettering(words, y, when="1"):
    font = SPEECH_TOOLS / "fonts/DejaVuSans.ttf"
    return f"drawtext=fontfile='{font}':fontsize=32:x=100:y={y}:text='{words}':enable='{when}'"


def draw(size, filters, *output):
    return ffmpeg(
        "-f", "lavfi", "-i", f"color=white:{size}", "-vf", ",".join(filters), "-frames:v", "1", *output
    )


def scan(words, y):
    """A page that is one JPEG picture."""
    jpeg = draw("1224x1584", [lettering(words, y), "noise=alls=12"], "-f", "mjpeg", "-")
    return f"q 612 0 0 792 0 0 cm BI /W 1224 /H 1584 /CS /RGB /BPC 8 /F [/AHx /DCT] ID {jpeg.hex()}> EI Q\n"


def speak(file, sentences):
    """Each of `sentences` starts at the second that is its key."""
    sound = b""
    for second, sentence in sentences.items():
        voice = Path(os.environ["VOICE"], "bin/flite")
        subprocess.run([voice, "-voice", "rms", "-t", sentence, "-o", file], check=True)
        with wave.open(str(file)) as spoken:
            sound = sound.ljust(2 * RATE * second, b"\0") + spoken.readframes(spoken.getnframes())
    with wave.open(str(file), "w") as whole:
        whole.setparams((1, 2, RATE, 0, "NONE", ""))
        whole.writeframes(sound)
    return file


def find(recount, phrase):
    [found] = recount("search", f'"{phrase}"')["results"]
    return found


def test_a_phrase_is_found_on_its_page_of_a_scan(recount, tmp_path):
    pages = [
        scan("The harbour wall was repaired in spring.", 200),
        text(72, 200, "This page was typed."),
        scan("The lighthouse keeper ordered more oil.", 1188),
    ]
    (tmp_path / "log.pdf").write_bytes(pdf(*pages))
    recount("ingest", tmp_path / "log.pdf")
    found = find(recount, "lighthouse keeper ordered")
    assert (found["page"], found["derived_by"]) == (3, "tesseract/5.5.3:eng")
    assert found["region"]["top"] == pytest.approx(1188 / 1584, abs=0.01)
    assert found["region"]["left"] == pytest.approx(100 / 1224, abs=0.01)
    assert find(recount, "harbour wall")["page"] == 1
    assert find(recount, "was typed")["derivation"] is None


@pytest.mark.parametrize("kind", ["png", "webp", "avif"])
def test_a_picture_is_read_in_the_languages_that_are_set(recount, tmp_path, kind):
    file = tmp_path / f"sign.{kind}"
    draw("800x200", [lettering("Große Töpferei für Anfänger", 80)], file)
    assert recount("convert", file, "--set=ocr.languages=deu")["markdown"] == "Große Töpferei für Anfänger\n"


def test_a_photo_that_lies_on_its_side_is_read(recount, tmp_path):
    lines = [lettering(f"The lighthouse keeper ordered {n} barrels of oil.", 50 * n) for n in range(2, 7)]
    draw("1000x500", [*lines, "transpose=cclock"], tmp_path / "side.jpg")
    assert "ordered 4 barrels" in recount("convert", tmp_path / "side.jpg")["markdown"]


def test_a_phrase_is_found_at_its_second_of_speech(recount, tmp_path):
    sentences = {
        1: "Good morning, and welcome to the weekly meeting.",
        12: "The yellow submarine is in the garden behind the house.",
        40: "Please bring your umbrella on Friday.",
    }
    ffmpeg("-i", speak(tmp_path / "talk.wav", sentences), tmp_path / "talk.mp3")
    recount("ingest", tmp_path / "talk.mp3")
    found = find(recount, "yellow submarine")
    assert found["seconds"] == pytest.approx(12, abs=1)
    assert found["derived_by"] == "whisper.cpp/whisper-tiny"
    assert find(recount, "bring your umbrella")["seconds"] == pytest.approx(40, abs=1)


def test_a_video_gives_its_speech_and_each_slide_once(recount, tmp_path):
    slides = [
        lettering("Annual budget review", 100, "lt(t,9)"),
        lettering("Hiring plan for autumn", 100, "gte(t,9)"),
    ]
    sound = speak(tmp_path / "talk.wav", {6: "The yellow submarine is in the garden."})
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "color=white:640x360:r=5:d=21",
        "-i",
        sound,
        "-vf",
        ",".join(slides),
        tmp_path / "talk.mp4",
    )
    recount("ingest", tmp_path / "talk.mp4")
    assert find(recount, "yellow submarine")["seconds"] == pytest.approx(6, abs=1)
    assert find(recount, "annual budget review")["seconds"] == 0
    found = find(recount, "hiring plan")
    assert (found["text"], found["seconds"], found["derivation"]) == ("Hiring plan for autumn", 10, "ocr")


def test_a_playlist_cannot_make_ffmpeg_read_another_file(recount, tmp_path):
    speak(tmp_path / "other.wav", {0: "This was not given."})
    (tmp_path / "a.mp4").write_bytes(
        f"ffconcat version 1.0\nfile {tmp_path}/other.wav\n".encode() + bytes(99)
    )
    recount("ingest", tmp_path / "a.mp4", status=3)
    assert "playlist" in recount("list", "materials")["materials"][0]["reason"]


def test_doctor_finds_each_route_ready(recount):
    found = {check["name"]: check["status"] for check in recount("doctor")["checks"]}
    assert [found[route] for route in ("ocr", "transcription", "key frames")] == ["ready"] * 3
