"""Links to videos and recordings go to a command. Here that is a stand-in, which opens no connection.

No link here makes Recount look up a name: YouTube is taken as public, and the others are addresses.
"""

import json
import random
import sys
from pathlib import Path

import pytest
from takeout_files import activity
from traces import traces

VIDEO = "https://www.youtube.com/watch?v=aaaaaaaaaaa"
OTHER = "https://www.youtube.com/watch?v=bbbbbbbbbbb"
SWITCH = "multimodal.enable_remote_media_enrichment"

STAND_IN = """#!{python} -IS
import json, os, signal, subprocess, sys, time
url = sys.argv[-1]
def log(**more):
    with open({log!r}, "a") as file:
        print(json.dumps(dict(argv=sys.argv, **more)), file=file)
if {faulty!r} in url:
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    log(processes=[os.getpid(), child.pid])
    {fault}
else:
    log()
    open("slide.png", "w").close()
    print({text!r})
"""


@pytest.fixture
def command(recount, programs):
    """Installs the stand-in and switches the route on. It does `fault` for a link that has `faulty`."""

    def install(name="summarize", text="The lathe turns walnut.", faulty="none", fault="pass"):
        path = programs.folder / name
        values = {"python": sys.executable, "log": str(programs.log), "text": text}
        path.write_text(STAND_IN.format(**values, faulty=faulty, fault=fault))
        path.chmod(0o755)

    install()
    recount.settings[SWITCH] = "true"
    return install


def fetched(programs):
    return [call["argv"][-1] for call in programs.calls]


def outcomes(recount):
    return {row["reference"]: row["status"] for row in recount.listed("annotations")}


def is_running(process):
    stat = Path(f"/proc/{process}/stat")
    try:
        return stat.read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def doctors_finding(recount):
    return next(check for check in recount.json("doctor")["checks"] if check["name"] == "remote media")


@pytest.mark.usefixtures("command")
def test_it_is_off_until_switched_on_and_then_reaches_what_is_stored(recount, write, programs):
    del recount.settings[SWITCH]
    recount.ingest(write({"note.md": f"I liked {VIDEO}."}))
    assert (programs.calls, doctors_finding(recount)["status"]) == ([], "disabled")
    recount.settings[SWITCH] = "true"
    assert recount.json("work")["annotations"]["links"] == 1
    flags = ["--extract", "--video-mode", "understand", "--slides", "--slides-ocr"]
    assert [call["argv"][1:] for call in programs.calls] == [[*flags, VIDEO]]
    (hit,) = recount.search("walnut")
    assert (Path(hit["source"]).name, hit["roles"]) == ("note.md", ["other"])
    assert (hit["derivation"], hit["evidence_mode"], hit["derived_by"]) == (
        "remote_summary",
        "model_interpretation",
        "summarize",
    )
    assert len(recount.json("show", hit["document"])["versions"]) == 2
    assert (list(programs.temporary.iterdir()), recount.json("check")["ok"]) == ([], True)


def test_the_command_and_its_flags_follow_the_settings(recount, write, programs, command):
    command("fetch")
    recount.settings |= {
        "multimodal.remote_media_enrichment_command": "fetch --language en",
        "multimodal.remote_media_enrichment_video_mode": "transcript",
        "multimodal.enable_remote_media_slides": "false",
    }
    recount.ingest(write({"note.md": VIDEO}))
    assert programs.calls[0]["argv"][1:] == [
        "--language",
        "en",
        "--extract",
        "--video-mode",
        "transcript",
        VIDEO,
    ]
    assert recount.search("walnut")[0]["evidence_mode"] == "source_expression"


@pytest.mark.usefixtures("command")
def test_a_video_is_fetched_once_and_attached_wherever_it_is_linked(recount, write, programs):
    folder = write(
        {"a.md": f"See [this]({VIDEO}&t=9s), or {VIDEO}", "b.txt": "At https://youtu.be/aaaaaaaaaaa?si=x."}
    )
    recount.ingest(folder)
    recount.settings[SWITCH] = "false"
    recount.ingest(write({"a.md": f"Now edited: {VIDEO}", "c.md": f"And {VIDEO}, but not {OTHER}"}))
    assert fetched(programs) == [VIDEO]
    assert [row["markdown"].count("walnut") for row in recount.rows("documents")] == [1, 1, 1]
    assert not any(recount.ingest(folder)["documents"][key] for key in ("new", "changed"))


@pytest.mark.usefixtures("command")
def test_other_schemes_pages_and_local_addresses_are_not_fetched(recount, write, programs, model):
    recount.settings["claims.backend"] = "rules"
    local = f"{model.url}/talk.mp3"
    lines = [local, "file:///talk.mp3", local.replace("http", "ftp"), "https://www.youtube.com/@channel"]
    recount.ingest(write({"note.md": "\n\n".join(lines)}))
    assert (programs.calls, model.requests, outcomes(recount)) == ([], [], {local: "skipped"})
    assert "private address" in recount.listed("annotations")[0]["reason"]


@pytest.mark.usefixtures("command")
def test_a_direct_link_is_one_argument_that_no_shell_reads(recount, write, programs):
    link = "https://203.0.113.5/a;b&$(c)'d.mp4?e=*&f=g"  # An address kept for documentation.
    recount.ingest(write({"note.md": f"At {link}, all day."}))
    assert fetched(programs) == [link]


@pytest.mark.usefixtures("command")
def test_a_long_link_is_fetched_and_an_overlong_one_is_listed_as_skipped(recount, write, programs):
    noise = random.Random(1).randbytes(5000).hex()  # PostgreSQL compresses a key before it measures it.
    long, overlong = (f"https://203.0.113.5/{size}.mp4?key={noise}"[:size] for size in (2048, 9000))
    recount.ingest(write({"note.md": f"{long}\n\n{overlong}\n\n{VIDEO}&pp={noise}"}))
    assert sorted(fetched(programs)) == [long, VIDEO]
    (skipped,) = recount.listed("annotations", "--where", "status=skipped")
    assert (skipped["reference"], skipped["reason"]) == (
        overlong[:2048] + "…",
        "It is longer than 2048 bytes.",
    )


def test_links_in_what_was_fetched_are_not_followed(recount, write, programs, command):
    command(text=f"# Next\n```\nWatch {OTHER}")
    recount.ingest(write({"note.md": f"# First\n\n{VIDEO}\n\n# Second\n\nMara Voss fired the kiln."}))
    recount.run("work")
    assert fetched(programs) == [VIDEO]
    (claim,) = (row for row in recount.rows("claims") if "kiln" in row["text"])
    assert (claim["section"], claim["derivation"]) == (["Second"], None)


@pytest.mark.usefixtures("command")
def test_a_run_takes_only_so_many_and_the_newest_first(recount, write, programs):
    recount.settings["limits.remote_media_links"] = 1
    summary = recount.ingest(write({"2020-01-01.md": VIDEO, "2024-01-01.md": OTHER}))
    assert (summary["pending"]["links"], outcomes(recount)) == (1, {VIDEO: "delayed", OTHER: "processed"})
    recount.run("work")
    assert fetched(programs) == [OTHER, VIDEO]


def test_without_the_program_links_wait_for_it(recount, write, programs, command):
    (programs.folder / "summarize").unlink()
    recount.ingest(write({"note.md": f"A lathe: {VIDEO}"}))
    (row,) = recount.listed("annotations")
    assert (row["status"], "Install it" in row["reason"]) == ("delayed", True)
    assert (recount.found("lathe"), doctors_finding(recount)["status"]) == (["note.md"], "degraded")
    command()
    recount.run("work")
    assert outcomes(recount) == {VIDEO: "processed"}


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("time.sleep(300)", "limits.remote_media_seconds"),
        ("child.kill(); os.kill(os.getpid(), signal.SIGSEGV)", "crashed"),
        ("os.kill(os.getpid(), signal.SIGKILL)", VIDEO),
        ("child.kill(); sys.exit('The video is private')", "The video is private"),
        ("child.kill()", "printed nothing"),
        ("while True: print('more ' * 1000)", "limits.remote_media_output_kb"),
    ],
)
def test_a_faulty_command_fails_one_link_and_leaves_no_process(
    recount, write, programs, command, eventually, fault, reason
):
    command(faulty="aaaaaaaaaaa", fault=fault)
    recount.settings["limits.remote_media_seconds"] = 2
    recount.ingest(write({"a.md": f"A kiln: {VIDEO}", "b.md": OTHER}), status=3)
    assert outcomes(recount) == {VIDEO: "failed", OTHER: "processed"}
    assert reason in recount.listed("annotations", "--where", "status=failed")[0]["reason"]
    (processes,) = (call["processes"] for call in programs.calls if "processes" in call)
    eventually(lambda: not any(map(is_running, processes)), seconds=5)
    assert (recount.found("kiln"), list(programs.temporary.iterdir())) == (["a.md"], [])

    command()
    recount.run("work", status=3)
    assert len(programs.calls) == 2
    recount.run("retry")
    recount.run("work")
    assert outcomes(recount)[VIDEO] == "processed"


def test_a_watched_video_shows_interest_and_never_authorship(recount, write, command):
    command(text="I modelled and rendered this engine in Blender. I work at Initech.")
    watched = activity("Watched Part 4", product="YouTube", titleUrl=VIDEO)
    recount.ingest(
        write({"Takeout/YouTube and YouTube Music/history/watch-history.json": json.dumps([watched])})
    )
    assert len(recount.search("engine")) == 1
    assert [(skill["name"], skill["level"]) for skill in recount.json("skills")["skills"]] == [("Blender", 1)]
    assert recount.rows("claims") == []


@pytest.mark.parametrize("faulty", ["none", "Zqxjvw"])
def test_forgetting_erases_a_link_with_its_last_record(recount, write, command, faulty):
    command(text="Zqxjvw turns walnut.", faulty=faulty, fault="child.kill(); sys.exit(url)")
    link = "https://youtu.be/Zqxjvw12345"
    folder = write({"a.md": f"One: {link}", "b.md": f"Two: {link}"})
    recount.ingest(folder, status=None)
    recount.run("forget", folder / "a.md", "--yes")
    assert len(recount.listed("annotations")) == 1
    recount.run("forget", folder / "b.md", "--yes")
    assert (traces(recount), recount.json("check")["ok"]) == ([], True)


def test_doctor_names_what_summarize_lacks(recount, programs, command):
    finding = doctors_finding(recount)
    assert finding["status"] == "degraded"
    assert all(name in finding["detail"] for name in ("ffmpeg", "yt-dlp", "tesseract"))
    for name in ("ffmpeg", "yt-dlp", "tesseract"):
        command(name)
    recount.env["GROQ_API_KEY"] = "unused"
    assert (doctors_finding(recount)["status"], programs.calls) == ("ready", [])
