"""What holds of every folder that an export writes."""

import json
import os
import shutil
import signal

import pytest
from exported_folders import RECORD, all_bytes, files_in, identities, page

NOTES = {
    "2024-03-01-kiln.md": "# Kiln\n\nThe kiln needs a new thermocouple.\n",
    "2024-04-02-people.md": "# People\n\nMara Voss works for Acme Robotics.\n",
}


@pytest.fixture
def out(recount, write, tmp_path):
    """A tree of the notes."""
    recount.ingest(write(NOTES))
    recount.run("export", "tree", tmp_path / "out")
    return tmp_path / "out"


def export(recount, out, status=0):
    return recount.json("export", "tree", out, status=status)


def test_a_second_export_touches_nothing_and_loads_no_text(recount, out):
    before = identities(out)
    recount.sql("UPDATE objects SET data = hash")
    report = export(recount, out)
    assert (report["written"], report["unchanged"]) == (0, len(before) - 1)
    assert identities(out) == before
    page(out, "documents/**/*kiln*").unlink()
    recount.run("export", "tree", out, status=1)


def test_an_edit_rewrites_only_its_document(recount, write, out):
    before = identities(out)
    recount.ingest(write({"2024-03-01-kiln.md": "# Kiln\n\nThe kiln has a new relay.\n"}))
    export(recount, out)
    kiln = page(out, "documents/**/*kiln*")
    changed = {path for path, identity in identities(out).items() if before.get(path) != identity}
    assert changed == {RECORD, str(kiln.relative_to(out))}
    assert kiln.read_text().endswith("The kiln has a new relay.\n")


def test_a_withdrawn_document_leaves_no_trace(recount, out, tmp_path):
    assert "acme" in all_bytes(out)
    recount.run("withdraw", tmp_path / "in/2024-04-02-people.md")
    assert export(recount, out)["removed"] >= 4
    assert [word for word in ("acme", "voss", "people") if word in all_bytes(out)] == []
    export(recount, tmp_path / "fresh")
    assert files_in(out) | {RECORD: ""} == files_in(tmp_path / "fresh") | {RECORD: ""}


def test_a_file_of_the_user_is_never_replaced(recount, write):
    recount.ingest(write(NOTES))
    out = write({"index.md": "mine", "entities/own.md": "also mine"}, "out")
    for _ in range(2):
        done = recount.run("export", "tree", out, status=3)
        assert "index.md. Recount did not write it." in done.stderr
    assert (out / "index.md").read_text() == "mine"
    assert (out / "entities/own.md").read_text() == "also mine"


def test_an_edited_file_is_neither_replaced_nor_removed(recount, write, out, tmp_path):
    kiln = page(out, "documents/**/*kiln*")
    original, stat = kiln.read_text(), kiln.stat()
    kiln.write_text(original.replace("needs", "NEEDS"))
    os.utime(kiln, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    recount.ingest(write({"2024-03-01-kiln.md": "# Kiln\n\nIt is mended.\n"}))
    (left,) = export(recount, out, status=3)["left_alone"]
    assert out / left["path"] == kiln
    recount.run("withdraw", tmp_path / "in/2024-03-01-kiln.md")
    assert "no longer part" in export(recount, out, status=3)["left_alone"][0]["reason"]
    assert "NEEDS" in kiln.read_text()
    kiln.write_text(original)
    export(recount, out)
    assert not kiln.exists()


def test_a_copy_of_the_folder_is_still_an_export(recount, out, tmp_path):
    shutil.copytree(out, tmp_path / "copy", copy_function=shutil.copy)
    assert export(recount, tmp_path / "copy")["written"] == 0


def test_no_link_is_followed_out_of_the_folder(recount, write, out, tmp_path):
    outside = write({"mine.md": "mine"}, "outside")
    shutil.move(out / "entities", outside)
    (out / "entities").symlink_to(outside / "entities")
    (out / "index.md").unlink()
    (out / "index.md").symlink_to(outside / "mine.md")
    (out / f"{RECORD}.tmp").symlink_to(outside / "mine.md")
    before = files_in(outside)
    recount.run("withdraw", tmp_path / "in/2024-04-02-people.md")
    left = export(recount, out, status=3)["left_alone"]
    assert {file["path"] for file in left} == {"index.md", "entities/index.md"}
    assert files_in(outside) == before


def test_a_record_cannot_name_a_file_outside(recount, out, tmp_path):
    shutil.copy(out / "index.md", tmp_path / "index.md")
    (line,) = [line for line in (out / RECORD).read_text().split("\n") if line.startswith("index.md")]
    with (out / RECORD).open("a") as record:
        record.write(f"../{line}\n{tmp_path}/{line}\n")
    assert export(recount, out)["removed"] == 0
    assert (tmp_path / "index.md").exists()


@pytest.mark.in_folder
def test_wrong_folders_are_refused(recount, out, tmp_path):
    (tmp_path / "alias").symlink_to(recount.store)
    for folder in (recount.store, recount.store / "tree", tmp_path / "alias/tree"):
        assert "store's own folder" in recount.run("export", "tree", folder, status=2).stderr
    assert not (recount.store / "tree").exists()
    assert "is a file" in recount.run("export", "tree", out / "index.md", status=2).stderr
    assert "`export tree`" in recount.run("export", "obsidian", out, status=2).stderr
    for wrong in (["tree"], ["tree", ""], ["facts", out], ["tree", out, "--after", "2024"]):
        recount.run("export", *wrong, status=2)


def test_a_missing_store_does_not_empty_the_folder(recount, out, tmp_path):
    before = files_in(out)
    recount.store = tmp_path / "slip"
    assert "no store" in recount.run("export", "tree", out, status=1).stderr
    assert files_in(out) == before


def test_only_the_owner_can_read_a_private_export(out):
    assert {path.stat().st_mode & 0o077 for path in [out, *out.rglob("*")]} == {0}


def test_a_killed_export_is_finished_by_the_next(recount, write, tmp_path):
    recount.ingest(write({f"{n}.md": f"Note {n}.\n" for n in range(1500)}), "--through", "index")
    out = tmp_path / "out"
    with recount.start("export", "tree", out) as running:
        while running.poll() is None and not any(out.glob("documents/*/*/*")):
            pass
        running.kill()
    report = export(recount, out)
    assert report["unchanged"] > 0
    export(recount, tmp_path / "whole")
    assert files_in(out) | {RECORD: ""} == files_in(tmp_path / "whole") | {RECORD: ""}


def test_two_exports_at_once_take_turns(recount, write, tmp_path):
    recount.ingest(write({f"{n}.md": f"Note {n}.\n" for n in range(300)}), "--through", "index")
    both = [recount.start("export", "tree", tmp_path / "out", "--json") for _ in range(2)]
    reports = [json.loads(one.communicate()[0]) for one in both]
    assert sorted(report["written"] for report in reports) == [0, len(files_in(tmp_path / "out")) - 1]


@pytest.mark.parametrize("inside", ["", "vault/recount"])
def test_an_export_in_an_ingested_folder_is_not_read_back(recount, write, inside):
    root = write(NOTES)
    recount.settings["export.obsidian"] = root / inside
    recount.ingest(root)
    write({os.path.join(inside, "entities/mine.md"): "A note of my own.\n"})
    assert recount.ingest(root)["documents"] == {"new": 1, "changed": 0, "unchanged": 2, "deleted": 0}
    assert recount.ingest(root)["exports"][0]["written"] == 0
    for part in ("documents", "index.md"):
        (skipped,) = recount.outcomes(root / inside / part).values()
        assert "not read back" in skipped["reason"]
    assert len(recount.listed("documents")) == 3


def test_configured_exports_follow_each_change(recount, write, tmp_path):
    out = recount.settings["export.tree"] = tmp_path / "out"
    root = write(NOTES)
    recount.ingest(root, "--dry-run")
    assert not out.exists()
    assert f"Exported to {out}" in recount.run("ingest", root, "--through", "index").stdout
    assert not any(out.glob("entities/mara*"))
    recount.run("work")
    assert any(out.glob("entities/mara*"))
    recount.run("withdraw", root / "2024-04-02-people.md")
    assert "voss" not in all_bytes(out)


def test_an_export_that_fails_does_not_undo_the_command(recount, write):
    recount.settings["export.tree"] = "relative"
    assert "must start with /" in recount.run("ingest", write(NOTES), status=3).stderr
    assert recount.found("thermocouple") == ["2024-03-01-kiln.md"]


def test_watching_keeps_an_export_inside_the_folder_fresh(recount, write, eventually):
    root = write(NOTES)
    out = recount.settings["export.tree"] = root / "out"
    with recount.start("ingest", root, "--watch") as watching:
        try:
            eventually((out / "index.md").exists)
            write({"glaze.md": "Celadon crazes.\n"})
            eventually(lambda: any(out.glob("documents/**/glaze*")))
        finally:
            watching.send_signal(signal.SIGINT)
    assert len(recount.listed("documents")) == 3


def test_a_following_worker_keeps_an_export_fresh(recount, write, eventually, tmp_path):
    out = recount.settings["export.tree"] = tmp_path / "out"
    with recount.start("work", "--follow") as following:
        del recount.settings["export.tree"]
        try:
            for name, firm in (("Mara Voss", "Acme"), ("Ivo Brandt", "Borealis"), ("Lena Ruiz", "Corvid")):
                recount.run("stage", write({f"{firm}.md": f"{name} works for {firm}.\n"}))
                eventually(lambda firm=firm: any(out.glob(f"entities/{firm.lower()}*")))
        finally:
            following.send_signal(signal.SIGINT)
