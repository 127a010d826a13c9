"""`backup`, and what `check` finds and `rebuild` mends."""

import itertools
import random
import sqlite3
import stat
from contextlib import closing

import pytest
from faults import beside, contents, stopped, struck

NOTES = {
    "ada.md": "Ada Lee joined Acme in 2021.",
    "work.md": "I wrote a parser in Python.",
    "kiln.md": "The kiln is hot.",
    "noise.xyz": random.Random(1).randbytes(300_000),
}


@pytest.fixture
def folder(recount, service, write):
    folder = write(NOTES)
    recount.ingest(folder, "--role", "owner")
    return folder


@pytest.fixture
def saved(recount):
    return beside(recount, "saved")


def flip_a_byte(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


class TestBackup:
    def test_it_has_everything_and_asks_no_model(self, recount, folder, saved, service):
        recount.put_file("skills.txt", "[Languages]\nZorblang\n")
        (recount.store / "recount.yaml").write_text("# Mine.\ningest.keep_mb: 7\n")
        asked = len(service.requests)
        assert "is sound" in recount.run("backup", "--to", saved.store).stdout
        assert len(service.requests) == asked
        assert contents(saved) == contents(recount)
        assert (saved.store / "recount.yaml").read_text() == "# Mine.\ningest.keep_mb: 7\n"
        assert saved.json("file") == recount.json("file")
        assert stat.S_IMODE(saved.store.stat().st_mode) == 0o700

    def test_a_store_without_settings_takes_those_in_use(self, recount, folder, saved, write):
        file = write({"team.yaml": "ingest.keep_mb: 7\n"}, "elsewhere") / "team.yaml"
        assert recount.json("backup", "--to", saved.store, "--config", file)["settings"] == str(file)
        assert (saved.store / "recount.yaml").read_text() == file.read_text()

    def test_it_overwrites_nothing(self, recount, folder, saved):
        recount.run("backup", "--to", saved.store)
        for taken in (saved.store, folder, folder / "kiln.md"):
            recount.run("backup", "--to", taken, status=2)
        assert "needs --to" in recount.run("backup", status=2).stderr
        assert sorted(path.name for path in folder.iterdir()) == sorted(NOTES)

    @pytest.mark.in_folder
    def test_an_upload_that_is_not_yet_read_comes_along(self, recount, folder, saved, write):
        write({"uploads/upl_1/a.md": "A teapot."}, "store")
        recount.run("backup", "--to", saved.store)
        assert (saved.store / "uploads/upl_1/a.md").read_text() == "A teapot."

    @pytest.mark.in_folder
    def test_one_taken_amid_a_commit_can_go_on_as_the_store_does(self, recount, folder, write):
        write({"ada.md": "Ada Lee joined Globex in 2023.", "more.xyz": NOTES["noise.xyz"][::-1]})
        copies = []
        # Each run is killed where it stands, and the next gets further.
        while len(copies) < 6:
            copies.append(beside(recount, f"saved-{len(copies)}"))
            with stopped(recount, 2 + len(copies), "ingest", folder) as process:
                recount.run("backup", "--to", copies[-1].store)
                process.kill()
        for store in (recount, *copies):
            store.ingest(folder)
        expected = contents(recount)
        assert [contents(copy) == expected for copy in copies] == [True] * 6

    @pytest.mark.in_folder
    def test_it_is_of_one_moment_and_holds_up_no_writer(self, recount, folder, saved):
        expected = contents(recount)
        with stopped(recount, 0, "backup", "--to", saved.store, reading=recount.store / "objects") as process:
            recount.run("remember", "Ben Osei fired the kiln.")
        assert (process.returncode, contents(saved)) == (0, expected)

    @pytest.mark.in_folder
    @pytest.mark.parametrize("fault", ["kill", "fill"])
    def test_one_that_broke_off_holds_nothing_and_can_be_made_again(self, recount, folder, fault):
        for step in itertools.count():
            saved = beside(recount, f"saved-{step}")
            victim = struck(recount, fault, step, writing=saved.store)
            if victim.run("backup", "--to", saved.store, status=None).returncode == 0:
                break
            assert saved.listed("documents") == []
            assert recount.json("backup", "--to", saved.store)["documents"] == 3
        assert step > 3

    @pytest.mark.in_folder
    def test_a_copy_of_a_damaged_store_is_not_called_sound(self, recount, folder, saved):
        flip_a_byte(next(recount.store.glob("objects/*/*")))
        assert "other bytes" in recount.json("backup", "--to", saved.store, status=1)["problems"][0]


FOLDER_DAMAGE = [
    "INSERT INTO keywords (keywords) VALUES ('delete-all')",
    "UPDATE keywords_data SET block = zeroblob(length(block)) WHERE id > 10",
    "UPDATE claim_keywords_data SET block = x'ffffffffff' WHERE id = 10",
    "DELETE FROM names_data",
    "DELETE FROM code_blocks",
    "UPDATE code_blocks SET codes = zeroblob(length(codes))",
    "UPDATE code_blocks SET codes = substr(codes, 2)",
    "UPDATE code_blocks SET chunks = zeroblob(length(chunks))",
    "UPDATE code_blocks SET generation = 99",
]


class TestMending:
    @pytest.mark.in_folder
    def test_check_finds_one_flipped_bit_in_an_object(self, recount, folder):
        flip_a_byte(file := next(recount.store.glob("objects/*/*")))
        with closing(sqlite3.connect(recount.store / "catalog.sqlite")) as catalog, catalog:
            name, data = catalog.execute("SELECT hash, data FROM objects WHERE data NOT NULL").fetchone()
            catalog.execute("UPDATE objects SET data = ? WHERE hash = ?", [data[:-1] + b"/", name])
        report = recount.run("check", status=1).stdout
        assert (file.stem in report, name.hex() in report) == (True, True)

    @pytest.mark.parametrize(
        ("damage", "lost_vectors"),
        [
            *(pytest.param(damage, 0, marks=pytest.mark.in_folder) for damage in FOLDER_DAMAGE),
            pytest.param("DELETE FROM nearest_1", 0, marks=pytest.mark.in_postgres),
            ("UPDATE vectors SET bytes = substr(bytes, 2) WHERE id = 1", 1),
            ("DELETE FROM vectors WHERE id < 3", 2),
        ],
    )
    def test_rebuild_mends_an_index(self, recount, folder, service, damage, lost_vectors):
        expected = recount.search("kiln parser")
        recount.sql(damage)
        assert "recount rebuild" in recount.run("check", status=1).stdout
        recount.run("rebuild")
        service.embedded.clear()
        recount.run("work")
        assert len(service.embedded) == lost_vectors
        assert (recount.json("check")["problems"], recount.search("kiln parser")) == ([], expected)

    @pytest.mark.in_folder
    def test_a_backup_leaves_the_broken_pages_of_an_index_behind(self, recount, folder, saved):
        expected, file = contents(recount), recount.store / "catalog.sqlite"
        with closing(sqlite3.connect(file)) as catalog:
            query = "SELECT rootpage FROM sqlite_schema WHERE name IN ('keywords_data', 'code_blocks')"
            pages = [page for (page,) in catalog.execute(query)]
        with file.open("r+b") as content:
            for page in pages:
                content.seek((page - 1) * 8192)
                content.write(b"\xff" * 8192)
        recount.run("check", status=1)
        recount.run("backup", "--to", saved.store)
        assert contents(saved) == expected
