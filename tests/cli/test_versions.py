"""Edits, copies, moves and deletions."""

import io
import os
import shutil
import zipfile

import pytest


def report(edited=None):
    bodies = [f"Tree {n} {'died' if n == edited else 'bore fruit'} this year. " * 12 for n in range(20)]
    return "".join(f"## Row {n}\n\n{body}\n\n" for n, body in enumerate(bodies))


def trees(count):
    return {f"{n}.md": f"Quince number {n}." for n in range(count)}


def counts(summary):
    return {name: count for name, count in summary["documents"].items() if count}


class TestEdits:
    def test_an_edit_costs_its_own_chunk_and_other_passages_keep_their_ids(self, recount, write, service):
        recount.ingest(write({"a.md": report()}))
        before = {row["id"] for row in recount.rows("passages")}
        summary = recount.ingest(write({"a.md": report(edited=7)}))
        assert counts(summary) == {"changed": 1}
        assert (summary["chunks"], summary["embedded"]) == ({"new": 1, "reused": len(before) - 1}, 1)
        assert len(before - {row["id"] for row in recount.rows("passages")}) == 1

    def test_old_text_leaves_search_but_its_citation_still_opens(self, recount, write):
        folder = write({"a.md": "A quince."})
        recount.ingest(folder)
        [old] = recount.search("quince")
        recount.ingest(write({"a.md": "A medlar."}))
        assert (recount.found("quince"), recount.found("medlar")) == ([], ["a.md"])
        cited = recount.json("show", old["id"])
        assert cited["text"] == old["text"]
        assert recount.json("show", cited["earlier_version"])["markdown"].strip() == "A quince."
        assert [version["current"] for version in recount.json("show", folder / "a.md")["versions"]] == [
            True,
            False,
        ]

    def test_going_back_to_an_earlier_text(self, recount, write):
        for text in ("A quince.", "A medlar.", "A quince."):
            recount.ingest(write({"a.md": text}))
        assert (recount.found("quince"), recount.found("medlar")) == (["a.md"], [])
        recount.run("check")

    def test_an_edit_that_keeps_size_and_time_is_seen_and_a_touch_is_none(self, recount, write):
        file = write({"a.md": "A quince."}) / "a.md"
        recount.ingest(file)
        status = file.stat()
        file.write_text("A medlar.")
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert counts(recount.ingest(file)) == {"changed": 1}
        file.touch()
        assert counts(recount.ingest(file)) == {"unchanged": 1}

    @pytest.mark.in_folder
    def test_an_unchanged_file_is_not_read(self, recount, write):
        file = write({"a.md": "A quince."}) / "a.md"
        recount.ingest(file)
        # A file that was read again would be found to differ from this.
        recount.sql("UPDATE materials SET hash = zeroblob(32)")
        assert recount.ingest(file)["materials"]["unchanged"] == 1

    def test_an_emptied_file_is_withdrawn_and_a_broken_one_keeps_its_last_text(self, recount, write):
        recount.settings["limits.whole_file_mb"] = 1
        recount.ingest(write({"a.md": "A quince.", "b.html": "<p>A medlar.</p>"}))
        recount.ingest(write({"a.md": "\n", "b.html": "<p>fig</p>" * 200_000}), status=3)
        assert (recount.found("quince"), recount.found("medlar")) == ([], ["b.html"])

    def test_every_snapshot_stays_testimony_even_when_its_file_is_gone(self, recount, write):
        folder = write({"a.md": "A quince."})
        recount.ingest(folder, "--versioning", "snapshot")
        recount.ingest(write({"a.md": "A medlar."}))
        (folder / "a.md").unlink()
        assert counts(recount.ingest(folder)) == {}
        assert recount.search("quince")[0]["earlier_version"]
        assert recount.search("medlar")[0]["earlier_version"] is None
        recount.run("check")


class TestCopiesAndMoves:
    def test_a_copy_shares_all_work_and_is_found_once(self, recount, write, service):
        folder = write({"a.md": "A quince."})
        recount.ingest(folder)
        summary = recount.ingest(write({"copy of a.md": "A quince."}))
        assert (counts(summary), summary["embedded"]) == ({"new": 1, "unchanged": 1}, 0)
        assert len(recount.found("quince")) == 1
        (folder / "a.md").unlink()
        recount.ingest(folder)
        assert recount.found("quince") == ["copy of a.md"]

    def test_moving_every_file_needs_no_confirmation_and_no_new_vectors(self, recount, write, service):
        folder = write({f"old/{name}": text for name, text in trees(30).items()})
        recount.ingest(folder)
        shutil.move(folder / "old", folder / "new")
        summary = recount.ingest(folder)
        assert (counts(summary), summary["embedded"]) == ({"new": 30, "deleted": 30}, 0)


class TestDeletions:
    def test_a_deleted_file_is_withdrawn_keeps_its_history_and_can_return(self, recount, write):
        folder = write({"a.md": "A quince.", "b.md": "A medlar."})
        recount.ingest(folder)
        (folder / "a.md").unlink()
        assert counts(recount.ingest(folder, "--no-sync-deletions")) == {"unchanged": 1}
        recount.run("stage", folder)
        assert recount.found("quince") == ["a.md"]
        assert counts(recount.ingest(folder)) == {"unchanged": 1, "deleted": 1}
        assert recount.found("quince") == []
        assert recount.json("show", folder / "a.md")["state"] == "absent"
        recount.ingest(write({"a.md": "A quince."}))
        assert recount.found("quince") == ["a.md"]

    def test_files_that_are_excluded_or_lie_beside_the_root_stay(self, recount, write):
        folder = write({"notes/a.md": "Quince one.", "notes/b.md": "Quince two.", "notes 2/c.md": "Quince."})
        recount.ingest(folder)
        (folder / "notes 2/c.md").unlink()
        recount.ingest(folder / "notes", "--exclude", "a.md")
        assert len(recount.found("quince")) == 3

    def test_a_member_that_an_archive_lost_is_withdrawn(self, recount, write):
        for count in (2, 1):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as archive:
                for name, text in trees(count).items():
                    archive.writestr(name, text)
            recount.ingest(write({"n.zip": packed.getvalue()}))
        assert recount.found("quince") == ["0.md"]
        recount.ingest(write({"n.zip": b"PK\3\4 cut short"}), status=3)
        assert recount.found("quince") == ["0.md"]

    @pytest.mark.parametrize(
        ("files", "lost", "is_held"),
        [(2, 2, False), (3, 3, True), (30, 20, False), (30, 21, True), (100, 25, False)],
    )
    def test_a_mass_withdrawal_needs_a_yes(self, recount, write, files, lost, is_held):
        folder = write(trees(files))
        recount.ingest(folder)
        for name in trees(lost):
            (folder / name).unlink()
        assert ("--yes" in recount.run("ingest", folder, status=3 if is_held else 0).stderr) == is_held
        assert len(recount.listed("documents")) == (files if is_held else files - lost)
        recount.ingest(folder, "--yes")
        assert len(recount.listed("documents")) == files - lost

    def test_the_guard_covers_files_that_the_last_run_excluded(self, recount, write):
        folder = write(trees(5))
        recount.ingest(folder)
        recount.ingest(folder, "--exclude", "*.md")
        for name in trees(5):
            (folder / name).unlink()
        assert recount.ingest(folder, status=3)["deletions_held"] == 5

    def test_a_root_that_is_gone_withdraws_nothing(self, recount, write):
        folder = write(trees(1))
        recount.ingest(folder)
        shutil.rmtree(folder)
        recount.run("ingest", folder, "--yes", status=1)
        assert recount.found("quince") == ["0.md"]
