"""Scripted stand-ins for Tesseract, FFmpeg and whisper.cpp. tests/media has the real ones.

The files that they read hold what is to come out, and a word such as %hang where they are to misbehave.
"""

import json
import sys
from pathlib import Path

from embedding_servers import Server

START = """#!{python} -IS
import json, os, sys, time
from pathlib import Path
name = Path(sys.argv[0]).name
if sys.argv[1] in ("--version", "-version"):
    print(name, "1.2.3")
    sys.exit()
if sys.argv[1] == "--list-langs":
    print("List of available languages (2):\\ndeu\\neng")
    sys.exit()
def note():
    with open({log!r}, "a") as log:
        print(json.dumps(dict(name=name, argv=sys.argv[1:], pid=os.getpid())), file=log)
def after(option):
    return sys.argv[sys.argv.index(option) + 1]
def obey(data):
    note()
    if f"%{{name}}-crash".encode() in data:
        os.abort()
    if f"%{{name}}-hang".encode() in data:
        if os.fork() == 0:
            note()
        time.sleep(100)
    if f"%{{name}}-swell".encode() in data:
        ballast = b"x" * (200 << 20)
        time.sleep(100)
    return data
"""

SCRIPTS = {
    "tesseract": """
data = obey(Path(sys.argv[1]).read_bytes())
written = data[12:].split(b"%text")[-1] if data.startswith(b"\\x89PNG") else b"the scanned ledger"
lines = written.decode().split("\\n")
def row(level, text="", confidence=95, box=(100, 200, 400, 100)):
    print(level, 1, 1, 1, 1, 1, *box, confidence, text, sep="\\t")
row(1, box=(0, 0, 1000, 1000))
for line in filter(None, lines):
    row(3), row(4)
    for word in line.lstrip("?").split():
        row(5, word, 20 if line.startswith("?") else 95)
""",
    "ffprobe": """
data = obey(Path(after("-i")).read_bytes())
streams = [dict(codec_type=kind) for kind in ["audio", "video"][: 1 + (b"%frames" in data)]]
print(json.dumps(dict(streams=streams, format=dict(duration="10"))))
""",
    # The file's bytes are the start of its sound, which is how they reach the transcriber.
    "ffmpeg": """
data = obey(Path(after("-i")).read_bytes())
frame = b"P5\\n8 8\\n255\\n" + bytes(64)
sys.stdout.buffer.write(2 * frame if "image2pipe" in sys.argv else data.ljust(10 * 32000, b"x"))
""",
    "whisper-cli": """
obey(Path(after("--file")).read_bytes())
heard = [(0, 1, " [MUSIC]"), (1, 3, " We loaded the kiln."), (7, 9, " The glaze crawled.")]
segments = [dict(offsets={"from": 1000 * a, "to": 1000 * b}, text=text) for a, b, text in heard]
Path(after("--output-file") + ".json").write_text(json.dumps(dict(transcription=segments)))
""",
}


def picture(text):
    """A line that starts with "?" is read with little confidence."""
    return b"\x89PNG\r\n\x1a\n\0\0\0\0" + text.encode()


def recording(words=""):
    return b"\0\0\0\x18ftypmp42" + bytes(64) + words.encode()


def is_alive(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


class Tools:
    """An environment that is empty until something is installed."""

    def __init__(self, recount, folder):
        self.folder = folder / "tools"
        self.temporary = folder / "tools-tmp"
        self.log = folder / "tool-calls.jsonl"
        (self.folder / "bin").mkdir(parents=True)
        (self.folder / "models").mkdir()
        self.temporary.mkdir()
        self.log.touch()
        recount.env |= dict.fromkeys(["RECOUNT_OCR_ENV", "RECOUNT_SPEECH_ENV"], str(self.folder))
        recount.env["TMPDIR"] = str(self.temporary)

    def install(self, *names):
        for name in names or SCRIPTS:
            program = self.folder / "bin" / name
            program.write_text(START.format(python=sys.executable, log=str(self.log)) + SCRIPTS[name])
            program.chmod(0o755)
        if not names:
            (self.folder / "models/whisper-base.bin").touch()

    def calls(self, name=None):
        calls = map(json.loads, self.log.read_text().splitlines())
        return [call for call in calls if name in (None, call["name"])]


class TranscriptionService(Server):
    """Answers with `self.status`, and `self.reply` as JSON."""

    def __init__(self):
        super().__init__()
        self.status = 200
        self.reply = {"text": "", "segments": [{"start": 4.0, "end": 6.0, "text": " The cones bent."}]}

    def answer(self, _request):
        return self.status, {}, json.dumps(self.reply).encode()
