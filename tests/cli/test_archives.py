"""Reading zip, tar and compressed files, whole or damaged."""

import bz2
import gzip
import io
import lzma
import random
import struct
import tarfile
import zipfile

import pytest

NOTES = {"a.md": b"A quince tree.", "日記/été.md": b"A medlar."}
LONG_TEXT = " ".join(map(str, random.Random(1).choices(range(10**6), k=30_000))).encode()
THREE = {"first.md": b"A quince tree.", "long.md": LONG_TEXT, "last.md": b"A medlar."}


def zip_of(files, compression=zipfile.ZIP_DEFLATED, **options):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            with archive.open(name, "w", **options) as member:
                member.write(content)
    return buffer.getvalue()


def tar_of(files, **options):
    """A member's content is its bytes, or the type of a special file."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", **options) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if content in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE):
                member.type, member.linkname = content, "a.md"
            else:
                member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zstd_of(content):
    """One frame with one raw block, which needs no compressor."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + struct.pack("<I", len(content) << 3 | 1)[:3] + content


def gzip_in_two_parts(content):
    return gzip.compress(content[:700]) + gzip.compress(content[700:]) + bytes(100)


def flipped(content, offset):
    return content[:offset] + bytes([content[offset] ^ 1]) + content[offset + 1 :]


def statuses(outcomes):
    return {path: entry["status"] for path, entry in outcomes.items()}


PACKED = {
    "n.zip": zip_of(NOTES),
    "ZIP64.ZIP": zip_of(NOTES, force_zip64=True),
    "download": zip_of(NOTES),
    "n.tar": tar_of(NOTES),
    "n.tgz": gzip.compress(tar_of(NOTES)),
    "parts.tar.gz": gzip_in_two_parts(tar_of(NOTES)),
    "unpacked-by-browser.tar.gz": tar_of(NOTES),
    "n.tar.zst": zstd_of(tar_of(NOTES)),
    "n.tar.bz2": bz2.compress(tar_of(NOTES)),
    "n.tar.xz": lzma.compress(tar_of(NOTES)),
}


@pytest.mark.parametrize("folder", ["", "outer.zip/", "outer.tgz/"])
def test_every_format_gives_the_same_members_loose_or_nested(recount, write, folder):
    recount.env["LC_ALL"] = "C"
    outer = {
        "outer.zip/": {"outer.zip": zip_of(PACKED)},
        "outer.tgz/": {"outer.tgz": gzip.compress(tar_of(PACKED))},
    }
    outcomes = recount.outcomes(write(outer.get(folder, PACKED)))
    assert statuses(outcomes) == {f"{folder}{name}/{note}": "processed" for name in PACKED for note in NOTES}
    assert {row["markdown"].strip() for row in recount.rows("documents")} == {"A quince tree.", "A medlar."}


def test_a_compressed_file_is_read_under_its_own_name(recount, write):
    recount.ingest(write({"a.md.gz": gzip.compress(b"A quince tree."), "b.txt.zst": zstd_of(b"Quince jam.")}))
    assert sorted(recount.found("quince")) == ["a.md", "b.txt"]


def test_names_in_legacy_charsets(recount, write):
    old_zip = zip_of({"dos\\cafX.md": b"A quince."}).replace(b"cafX", "café".encode("cp437"))
    unmarked_zip = zip_of({"cafXX.md": b"A quince."}).replace(b"cafXX", "café".encode())
    old_tar = tar_of({"café.md": b"A quince."}, format=tarfile.GNU_FORMAT, encoding="latin-1")
    outcomes = recount.outcomes(write({"a.zip": old_zip, "b.zip": unmarked_zip, "c.tar": old_tar}))
    assert set(outcomes) == {"a.zip/dos/café.md", "b.zip/café.md", "c.tar/café.md"}


def test_member_paths_stay_inside_and_apart(recount, write, tmp_path):
    names = ["../x.md", "/x.md", "./x (2).md", "a/../../y.md"]
    outcomes = recount.outcomes(write({"n.tar": tar_of({name: name.encode() for name in names})}))
    assert set(outcomes) == {"n.tar/x.md", "n.tar/x (2).md", "n.tar/x (2) (2).md", "n.tar/a/y.md"}
    assert not list(tmp_path.rglob("*.md"))


def test_litter_secrets_and_links_are_skipped_inside_too(recount, write):
    unwanted = dict.fromkeys(["__MACOSX/._a.md", "p/node_modules/b.md", "p/.env", "api.key"], b"A medlar.")
    unwanted |= {"soft.md": tarfile.SYMTYPE, "hard.md": tarfile.LNKTYPE, "pipe.md": tarfile.FIFOTYPE}
    outcomes = recount.outcomes(write({"n.tar": tar_of({"a.md": b"A quince."} | unwanted)}))
    assert statuses(outcomes) == {"n.tar/a.md": "processed"} | {
        f"n.tar/{name}": "skipped" for name in unwanted
    }


@pytest.mark.parametrize(
    ("glob", "expected"), [("*.md", ["a.md"]), ("*.zip", ["a.md", "b.txt"]), ("old/", ["a.md", "b.txt"])]
)
def test_include_reaches_into_archives(recount, write, glob, expected):
    folder = write({"old/n.zip": zip_of({"a.md": b"A quince.", "b.txt": b"Quince jam."})})
    recount.ingest(folder, "--include", glob)
    assert sorted(recount.found("quince")) == expected


def test_a_document_stored_as_a_zip_is_not_opened(recount, write):
    packed = zip_of({"mimetype": b"application/x-example", "a.md": b"A quince."}, zipfile.ZIP_STORED)
    assert set(recount.outcomes(write({"deck.pages": packed, "book": packed}))) == {"deck.pages", "book"}


def test_an_empty_archive_is_accounted_for(recount, write):
    files = {"a.zip": zip_of({}), "b.txt.gz": gzip.compress(b""), "c.zip": zip_of({"in.zip": zip_of({})})}
    assert statuses(recount.outcomes(write(files))) == dict.fromkeys(
        ["a.zip", "b.txt.gz", "c.zip/in.zip"], "skipped"
    )


@pytest.mark.parametrize("content", [b"PK\3\4\x14\0\0\0\x08\0", b"", b"<html>The link has expired.</html>"])
def test_a_broken_zip_fails_alone(recount, write, content):
    folder = write({"cut.zip": content, "n.zip": zip_of({"cut.zip": content, "a.md": b"A quince."})})
    outcomes = recount.outcomes(folder, status=3)
    assert statuses(outcomes) == {"cut.zip": "failed", "n.zip/cut.zip": "failed", "n.zip/a.md": "processed"}
    assert "damaged or incomplete" in outcomes["cut.zip"]["reason"]


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_reading_goes_on_after_a_damaged_member(recount, write, compression):
    outcomes = recount.outcomes(write({"n.zip": flipped(zip_of(THREE, compression), 5000)}), status=3)
    assert [path for path, status in statuses(outcomes).items() if status != "processed"] == ["n.zip/long.md"]
    assert recount.found("medlar") == ["last.md"]


@pytest.mark.parametrize("name", ["n.zip", "n.tar", "n.tgz"])
def test_members_before_a_cut_are_kept(recount, write, name):
    whole = {"n.zip": zip_of(THREE), "n.tar": tar_of(THREE), "n.tgz": gzip.compress(tar_of(THREE))}[name]
    outcomes = recount.outcomes(write({name: whole[: len(whole) // 2]}), status=3)
    assert statuses(outcomes) == {
        name: "failed",
        f"{name}/first.md": "processed",
        f"{name}/long.md": "failed",
    }


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt.gz", LONG_TEXT), ("n.tgz", tar_of(THREE))], ids=["gz", "tgz"]
)
def test_a_wrong_gzip_checksum_is_reported(recount, write, name, content):
    outcomes = recount.outcomes(write({name: flipped(gzip.compress(content, 0), 5000)}), status=3)
    assert "damaged" in outcomes[name]["reason"]


def test_an_encrypted_member_says_so(recount, write):
    packed = zip_of(NOTES)
    for header, flags in ((b"PK\3\4", 6), (b"PK\1\2", 8)):
        packed = flipped(packed, packed.index(header) + flags)
    outcomes = recount.outcomes(write({"n.zip": packed}), status=3)
    assert "encrypted" in outcomes["n.zip/a.md"]["reason"]
    assert recount.found("medlar") == ["été.md"]


def test_the_depth_limit_names_its_setting_and_can_be_raised(recount, write):
    packed = zip_of(NOTES)
    for _ in range(8):
        packed = zip_of({"n.zip": packed})
    folder = write({"n.zip": packed})
    [outcome] = recount.outcomes(folder, status=3).values()
    assert "limits.archive_depth" in outcome["reason"]
    recount.settings["limits.archive_depth"] = 9
    recount.ingest(folder)
    assert recount.found("quince") == ["a.md"]


def test_the_member_limit_counts_nested_members(recount, write):
    recount.settings["limits.archive_members"] = 4
    folder = write({"n.zip": zip_of({"a.zip": zip_of(NOTES), "b.zip": zip_of(NOTES)})})
    assert "limits.archive_members" in recount.outcomes(folder, status=3)["n.zip"]["reason"]


def test_an_archive_that_expands_too_far_is_refused(recount, write):
    header = tarfile.TarInfo("zeros.txt")
    header.size = 1 << 30
    zeros = gzip.compress(bytes(1 << 20)) * 1024
    folder = write({"declared.tgz": gzip.compress(header.tobuf()) + zeros, "undeclared.bin.gz": zeros})
    outcomes = recount.outcomes(folder, status=3)
    assert "limits.expansion_ratio" in outcomes["declared.tgz"]["reason"]
    assert "limits.expansion_ratio" in outcomes["undeclared.bin.gz"]["reason"]
