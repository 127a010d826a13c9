"""What a run leaves behind when it ends, is stopped, is killed or runs out of disk."""

import gzip
import json
import random
import resource
import signal
import time
from pathlib import Path

import pytest

FILES = 1200


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Enough for several commits."""
    folder = tmp_path_factory.mktemp("many")
    rng = random.Random(1)
    words = [rng.randbytes(4).hex() for _ in range(20_000)]
    for n in range(FILES):
        (folder / f"{n}.md").write_text(" ".join(rng.choices(words, k=700)))
    time.sleep(0.02)
    return folder


def manifests(recount):
    return sorted(recount.store.glob("manifests/*.json"))


def progress(recount):
    return json.loads((recount.store / "progress.json").read_text())


def assert_resumes(recount, folder, state):
    """The manifest lists only what is safe, and the next run does the rest."""
    manifest = json.loads(manifests(recount)[-1].read_text())
    assert manifest["state"] == state
    recount.run("check")
    stored = {row["id"] for row in recount.listed("documents")}
    assert {entry["source_id"] for entry in manifest["materials"]} <= stored
    assert len(stored) < FILES
    documents = recount.ingest(folder, "--through", "index")["documents"]
    assert documents == {"new": FILES - len(stored), "changed": 0, "unchanged": len(stored), "deleted": 0}
    return len(stored)


@pytest.mark.in_folder
def test_the_manifest_accounts_for_every_material(recount, write):
    files = {
        "a.md": "A quince.",
        "b.md.gz": gzip.compress(b"A fig."),
        "c.xyz": b"\0",
        "d.zip": "?",
        ".env": "",
    }
    folder = write(files, "my notes")
    manifest = recount.manifest(recount.ingest(folder, status=3))
    assert (manifest["root_uri"], manifest["state"]) == (folder.as_uri(), "finished")
    assert manifest["manifest_id"] == manifests(recount)[0].stem
    entries = {entry["relative_import_path"]: entry for entry in manifest["materials"]}
    assert {path: (entry["status"], "reason" in entry) for path, entry in entries.items()} == {
        "my notes/a.md": ("processed", False),
        "my notes/b.md.gz/b.md": ("processed", False),
        "my notes/c.xyz": ("delayed", True),
        "my notes/d.zip": ("failed", True),
        "my notes/.env": ("skipped", True),
    }
    member = entries["my notes/b.md.gz/b.md"]
    assert (member["source_path"], member["archive_member"]) == (str(folder / "b.md.gz"), "b.md")
    assert (member["source_family"], member["source_family_subproduct"]) == ("generic", None)
    assert member["detection_reason"]
    assert recount.json("show", member["source_id"])["markdown"].strip() == "A fig."


@pytest.mark.in_folder
def test_only_the_newest_manifests_are_kept(recount, write):
    recount.settings["ingest.manifests_kept"] = 2
    folder = write({"a.md": "A quince."})
    made = [Path(recount.ingest(folder)["manifest"]) for _ in range(3)]
    assert manifests(recount) == made[1:]


@pytest.mark.in_folder
def test_progress_tells_seen_from_new(recount, write):
    recount.ingest(write({"a.md": "A quince.", "b.md": "A medlar."}))
    recount.ingest(write({"b.md": "A pear.", "c.md": "A fig."}))
    report = progress(recount)
    assert (report["seen_this_scan"], report["already_tracked"], report["new_to_run_state"]) == (3, 2, 1)
    assert (report["by_family_subproduct"], report["state"]) == ({"generic": 3}, "finished")


@pytest.mark.parametrize(
    ("stop", "status", "state"), [(signal.SIGINT, 1, "interrupted"), (signal.SIGKILL, -9, "running")]
)
@pytest.mark.in_folder
def test_a_stopped_run_keeps_its_work_and_the_next_resumes(recount, many, stop, status, state):
    recount.settings["ingest.threads"] = 1
    with recount.start("ingest", many) as process:
        while process.poll() is None and not any(path.stat().st_size > 2000 for path in manifests(recount)):
            time.sleep(0.002)
        process.send_signal(stop)
        assert ("Run the same command again" in process.communicate(timeout=60)[1]) == (stop == signal.SIGINT)
    assert process.returncode == status
    assert stop == signal.SIGKILL or progress(recount)["state"] == state
    assert assert_resumes(recount, many, state) > 0


@pytest.mark.parametrize("room", [600_000, 8_000_000])
@pytest.mark.in_folder
def test_a_full_disk_loses_nothing_that_was_committed(recount, many, room):
    recount.ingest(many / "0.md")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert "disk has room" in recount.run("ingest", many, status=1, preexec_fn=limit_file_size).stderr
    assert progress(recount)["state"] == "failed"
    assert assert_resumes(recount, many, "failed") > 0


@pytest.mark.in_folder
def test_no_room_for_a_large_file_ends_the_run_and_does_not_fail_the_file(recount, write):
    folder = write({"a.txt": random.Random(1).randbytes(2_000_000).hex(" ", 4)})
    limit = (1_500_000, 1_500_000)
    done = recount.run(
        "ingest", folder, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert "objects" in done.stderr
    assert recount.ingest(folder, "--through", "index")["materials"]["processed"] == 1
