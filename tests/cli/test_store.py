"""`list`, `show`, `export`, `convert`, `status`, `check` and `doctor`, and opening a store."""

import random
import stat

import pytest

NOTES = {
    "trees/quince.md": "---\ndate: 2024-03-05\n---\n# Quince\n## Café\nRipe in October.\n## Care\nPrune.",
    "fig.txt": "A fig.",
    "sky.xyz": b"\0\1",
}


@pytest.fixture
def folder(recount, write):
    folder = write(NOTES)
    recount.ingest(folder)
    return folder


def test_reading_creates_no_store(recount):
    assert recount.json("status")["exists"] is False
    assert (
        recount.json("search", "fig")["empty"]
        == recount.json("list", "documents")["empty"]
        == "not_processed"
    )
    assert recount.rows("documents") == []
    for command in ("work", "retry", "doctor"):
        recount.run(command)
    recount.run("check", status=1)
    assert not recount.exists()


@pytest.mark.in_folder
def test_the_store_is_its_owners_alone(recount, write):
    write({"recount.yaml": ""}, "store")
    recount.ingest(write({"a.xyz": b"\0" + random.Random(1).randbytes(300_000)}))
    files = [path for path in recount.store.rglob("*") if path.is_file() and path.name != "recount.yaml"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE(recount.store.stat().st_mode) == 0o700


@pytest.mark.in_folder
def test_a_folder_with_other_uses_keeps_its_permissions(recount, write):
    write({"shared.txt": ""}, "store").chmod(0o755)
    recount.run("remember", "A fig.")
    assert stat.S_IMODE(recount.store.stat().st_mode) == 0o755


@pytest.mark.parametrize(
    ("change", "cause"), [("user_version = 999", "newer release"), ("application_id = 1", "another program")]
)
@pytest.mark.in_folder
def test_a_store_that_is_not_this_releases_is_refused_untouched(recount, folder, change, cause):
    recount.sql(f"PRAGMA {change}")
    before = (recount.store / "catalog.sqlite").read_bytes()
    for command in (["ingest", folder], ["search", "fig"], ["status"], ["work"], ["remember", "A."]):
        assert cause in recount.run(*command, status=1).stderr
    assert cause in recount.run("doctor", status=1).stdout
    assert (recount.store / "catalog.sqlite").read_bytes() == before


def test_status_counts_what_is_there(recount, folder):
    status = recount.json("status")
    assert (status["documents"], status["passages"]) == (2, len(recount.rows("passages")))
    assert status["materials"] == {"delayed": 1, "processed": 2}
    assert "1 delayed, 2 processed" in recount.run("status").stdout


def test_list_filters_and_says_when_there_is_more(recount, folder):
    def names(kind, *args, **options):
        return [row["source"].rsplit("/")[-1] for row in recount.json("list", kind, *args, **options)[kind]]

    assert names("documents", "--where", "file_type=TXT") == ["fig.txt"]
    assert names("documents", "--after", "2024-03-05", "--before", "2024-03-06") == ["quince.md"]
    assert names("documents", "--where", "source=trees/", cwd=folder) == ["quince.md"]
    assert names("materials", "--where", "status=Delayed", "--where", "status=failed") == ["sky.xyz"]
    assert [recount.json("list", "documents", "-k", k)["truncated"] for k in (1, 2)] == [True, False]
    assert "delayed" in recount.run("list", "materials", "--where", "status=waiting", status=2).stderr


def test_passages_are_exact_slices_in_export_and_show(recount, folder):
    markdown = {row["id"]: row["markdown"].encode() for row in recount.rows("documents")}
    passages = recount.rows("passages")
    assert ["Quince", "Care"] in [passage["section"] for passage in passages]
    for passage in passages:
        assert markdown[passage["document"]][passage["start"] : passage["end"]].decode() == passage["text"]
        assert recount.json("show", passage["id"]).items() >= passage.items()
        assert passage["text"] in recount.run("show", passage["id"]).stdout


def test_show_takes_a_relative_path_and_names_what_it_lacks(recount, folder):
    shown = recount.json("show", "trees/quince.md", cwd=folder)
    assert [section["heading"] for section in shown["sections"]] == ["Quince", "Café", "Care"]
    assert "psg_nothing" in recount.run("show", "psg_nothing", status=1).stderr


def test_convert_needs_no_store_and_gives_what_ingest_stores(recount, write):
    folder = write(NOTES)
    markdown = recount.run("convert", folder / "trees/quince.md").stdout
    assert "no converter" in recount.run("convert", folder / "sky.xyz", status=1).stderr
    assert not recount.exists()
    recount.ingest(folder)
    assert recount.json("show", folder / "trees/quince.md")["markdown"] == markdown


class TestCheck:
    @pytest.mark.parametrize(
        "damage",
        [
            "UPDATE chunks SET text = replace(text, 'October', 'January')",
            "UPDATE objects SET data = (SELECT data FROM objects WHERE id = 2) WHERE id = 1",
            "UPDATE passages SET start = start + 1",
            "UPDATE parts SET live = 0",
            "UPDATE documents SET state = 'absent'",
            "DELETE FROM objects WHERE hash = (SELECT hash FROM materials WHERE status = 'delayed')",
            pytest.param(
                "INSERT INTO keywords (keywords) VALUES ('delete-all')", marks=pytest.mark.in_folder
            ),
            pytest.param("DELETE FROM code_blocks", marks=pytest.mark.in_folder),
            pytest.param("DELETE FROM postings", marks=pytest.mark.in_postgres),
            pytest.param("DELETE FROM nearest_1", marks=pytest.mark.in_postgres),
            *(
                f"DELETE FROM {table}"
                for table in (
                    "documents",
                    "versions",
                    "representations",
                    "parts",
                    "passages",
                    "chunks",
                    "vectors",
                )
            ),
        ],
    )
    def test_it_finds_damaged_rows(self, recount, service, folder, damage):
        assert recount.json("check") == {"ok": True, "problems": []}
        recount.sql(damage)
        assert recount.json("check", status=1)["problems"]

    @pytest.mark.parametrize("pattern", ["catalog.sqlite", "objects/*/*"])
    @pytest.mark.in_folder
    def test_it_finds_damaged_files(self, recount, write, pattern):
        recount.ingest(write({"a.txt": random.Random(1).randbytes(400_000).hex(" ", 4)}))
        file = next(recount.store.glob(pattern))
        with file.open("r+b") as content:
            content.seek(file.stat().st_size // 2)
            content.write(b"\xff" * 20_000)
        assert "damaged" in recount.run("check", status=1).stdout


def test_doctor_says_what_works(recount, service):
    def embedding():
        return next(check for check in recount.json("doctor")["checks"] if check["name"] == "embedding")

    assert embedding()["status"] == "ready"
    service.close()
    assert (embedding()["status"], "Cannot reach" in embedding()["detail"]) == ("degraded", True)
    recount.settings = {"embedding.provider": "none"}
    assert embedding()["status"] == "disabled"
