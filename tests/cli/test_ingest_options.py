"""What each option of `ingest` does. Globs are in test_folders.py, and metadata in test_metadata.py."""

import json
import os
import shutil
import signal

import pytest

CHAT = "\n".join(
    json.dumps(line)
    for line in [
        {"speaker": "Ines", "time": "2024-07-01 09:00", "text": "The quince is ripe."},
        {"speaker": "Tomas", "time": "2024-07-01 09:05", "text": "I will bring a ladder."},
    ]
)


def roles(recount):
    return {turn["speaker"]: turn["role"] for row in recount.rows("documents") for turn in row["turns"]}


def test_the_summary_has_the_promised_shape(recount, write):
    summary = recount.ingest(write({"a.md": "A quince.", "b.xyz": b"\0\1", ".env": "A=1"}))
    statuses = {"processed": 1, "prepared": 0, "unchanged": 0, "skipped": 1, "delayed": 1, "failed": 0}
    assert summary["materials"] == statuses
    assert summary["documents"] == {"new": 1, "changed": 0, "unchanged": 0, "deleted": 0}
    assert (summary["chunks"], summary["model_calls"]) == ({"new": 1, "reused": 0}, 0)


def test_a_file_is_one_document_however_its_path_is_typed(recount, write):
    folder = write({"sub/a.md": "A quince."})
    assert recount.ingest(folder / "sub/a.md", folder, f"{folder}/sub/")["materials"]["processed"] == 1
    assert recount.ingest("../sub/./a.md", cwd=folder / "sub")["materials"]["unchanged"] == 1


def test_a_wrong_path_among_several_ingests_nothing(recount, write, tmp_path):
    assert "absent" in recount.run("ingest", write({"a.md": "A."}), tmp_path / "absent", status=1).stderr
    assert not recount.exists()


class TestImportPrefix:
    def test_documents_keep_their_identity_when_the_folder_moves(self, recount, write, tmp_path):
        folder = write({"sub/a.md": "A quince.", "b.md": "A medlar."})
        recount.ingest(folder, "--import-prefix", "garden/")
        moved = shutil.move(folder, tmp_path / "moved")
        assert recount.ingest(moved, "--import-prefix", "garden")["documents"]["unchanged"] == 2
        assert [row["source"] for row in recount.listed("documents")] == ["garden/b.md", "garden/sub/a.md"]

    def test_a_subfolder_or_file_is_anchored_in_the_whole(self, recount, write):
        folder = write({"sub/a.md": "A quince.", "b.md": "A medlar."})
        recount.ingest(folder, "--import-prefix", "garden")
        for path, prefix in [("sub", "garden/sub"), ("b.md", "garden"), ("b.md", "garden/b.md")]:
            documents = recount.ingest(folder / path, "--import-prefix", prefix)["documents"]
            assert documents == {"new": 0, "changed": 0, "unchanged": 1, "deleted": 0}

    def test_ids_are_the_same_in_every_store(self, recount, write, tmp_path):
        recount.ingest(write({"a.md": "A quince."}), "--import-prefix", "garden")
        [first] = recount.search("quince")
        recount.store = tmp_path / "second"
        recount.ingest(
            write({"0.md": "A medlar.", "a.md": "A quince."}, "other"), "--import-prefix", "garden"
        )
        assert recount.search("quince")[0]["id"] == first["id"]

    def test_it_stands_for_one_path(self, recount, write):
        folder = write({"a.md": "A.", "b.md": "B."})
        recount.run("ingest", folder / "a.md", folder / "b.md", "--import-prefix", "p", status=2)


def test_the_owner_is_remembered_and_reaches_stored_turns(recount, write):
    folder = write({"chat.jsonl": CHAT})
    recount.ingest(folder)
    assert roles(recount) == {"Ines": "other", "Tomas": "other"}
    assert recount.ingest(folder, "--owner", "INES")["materials"]["unchanged"] == 1
    assert roles(recount) == {"Ines": "owner", "Tomas": "other"}
    recount.ingest(write({"later.jsonl": CHAT.replace("quince", "medlar")}, "later"))
    assert recount.found("medlar", "--where", "role=owner") == ["later.jsonl"]
    assert recount.json("status")["owners"] == ["INES"]


def test_a_role_overrides_the_default_and_stays_with_its_folder(recount, write):
    folder = write({"note.md": "A quince.", "page.html": "<p>Quince jam.</p>"})
    recount.ingest(folder)
    assert recount.found("quince", "--where", "role=owner") == ["note.md"]
    recount.ingest(folder, "--role", "other")
    recount.ingest(write({"new.md": "Quince paste."}))
    assert len(recount.found("quince", "--where", "role=other")) == 3


@pytest.mark.parametrize(
    ("zone", "time"),
    [("Europe/Berlin", "2024-07-01T09:00:00+02:00"), ("-05:00", "2024-07-01T09:00:00-05:00")],
)
def test_a_timezone_reaches_unchanged_files_and_stays(recount, write, zone, time):
    folder = write({"chat.jsonl": CHAT})
    recount.ingest(folder)
    recount.ingest(folder, f"--timezone={zone}")
    assert recount.ingest(folder)["materials"]["unchanged"] == 1
    assert recount.rows("documents")[0]["turns"][0]["time"] == time


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_a_day_in_a_filter_is_the_day_that_results_show(recount, write, zone):
    times = ["2024-03-04 23:30", "2024-03-05", "2024-03-05 23:30", "2024-03-06"]
    folder = write({f"{n}.md": f"---\ndate: {time}\n---\nQuince {n}." for n, time in enumerate(times)})
    recount.ingest(folder, "--timezone", zone)
    day = ["--after", "2024-03-05", "--before", "2024-03-06"]
    assert sorted(recount.found("quince", *day)) == ["1.md", "2.md"]
    assert [row["title"] for row in recount.listed("documents", *day)] == ["1", "2"]
    instant = recount.json("show", folder / "3.md")["time"]
    assert recount.found("quince", "--after", instant) == ["3.md"]


def test_a_files_time_is_stated_named_or_modified_and_only_the_last_stays_out_of_the_header(recount, write):
    stated = "---\ndate: 2021-02-03\n---\nQuince one."
    folder = write({"a 2022-01-01.md": stated, "b 2022-04-05.md": "Quince two.", "c.md": "Quince three."})
    os.utime(folder / "c.md", (1e9, 1e9))
    recount.ingest(folder)
    assert [(row["time"][:10], row["time_source"]) for row in recount.listed("documents")] == [
        ("2021-02-03", "front_matter"),
        ("2022-04-05", "file_name"),
        ("2001-09-09", "modified"),
    ]
    first, second, third = (row["context"] for row in recount.rows("passages"))
    assert ("2021" in first, "2022" in second, "2001" in third) == (True, True, False)


def test_through_index_leaves_the_vectors_pending(recount, write, service):
    summary = recount.ingest(write({"a.md": "A quince."}), "--through", "index")
    assert (summary["materials"]["processed"], summary["pending"]["embed"], service.requests) == (1, 1, [])
    assert recount.found("quince") == ["a.md"]


class TestDryRun:
    @pytest.mark.in_folder
    def test_it_predicts_the_run_and_creates_nothing(self, recount, write, service):
        notes = {f"{n}.md": " ".join(f"Row {n * i} has quinces." for i in range(200)) for n in range(1, 100)}
        folder = write(notes | {"b.xyz": b"\0\1", "api.key": "secret"})
        planned = recount.ingest(folder, "--dry-run")
        assert not recount.exists()
        assert service.requests == []
        real = recount.ingest(folder)
        assert (planned["materials"], planned["documents"]) == (real["materials"], real["documents"])
        estimate = planned["estimate"]
        assert estimate["chunks"] == pytest.approx(real["chunks"]["new"], rel=0.3)
        assert 0.3 < estimate["disk_bytes"] / recount.json("status")["bytes"] < 3
        assert estimate["seconds"] >= estimate["seconds_to_search"] > 0

    @pytest.mark.parametrize(("versioning", "deleted"), [("living", 1), ("snapshot", 0)])
    def test_it_counts_changes_and_makes_none(self, recount, write, versioning, deleted):
        folder = write({"a.md": "A quince.", "b.md": "A medlar.", "c.md": "A fig."})
        recount.ingest(folder, "--versioning", versioning)
        (folder / "b.md").unlink()
        write({"a.md": "A pear.", "d.md": "A plum."})
        before = recount.rows("documents"), sorted(recount.store.rglob("*"))
        planned = recount.ingest(folder, "--dry-run", "--meta", "k=v")["documents"]
        assert planned == {"new": 1, "changed": 1, "unchanged": 1, "deleted": deleted}
        assert (recount.rows("documents"), sorted(recount.store.rglob("*"))) == before


def test_watch_follows_changes_until_ctrl_c(recount, write, eventually):
    folder = write({"a.md": "A quince.", "b.md": "A medlar."})
    with recount.start("ingest", folder, "--watch", "--json") as process:
        try:
            assert json.loads(process.stdout.readline())["documents"]["new"] == 2
            (folder / "b.md").unlink()
            write({"new/deep/c.md": "A fig.", "a.md": "A pear."})
            texts = {"A fig.", "A pear."}
            eventually(lambda: {row["markdown"].strip() for row in recount.rows("documents")} == texts)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0
