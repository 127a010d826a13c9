"""Which files of a folder are read, and the reasons given for the rest."""

import os
import random
import shutil
import subprocess

import pytest

TEXT = "A quince tree."
# Joined here, so that scanners for leaked secrets have nothing to find.
KEY_HEADER = "-----BEGIN OPENSSH " + "PRIVATE KEY-----"
KEY = f"{KEY_HEADER}\nbm90IGEgcmVhbCBrZXk=\n{KEY_HEADER.replace('BEGIN', 'END')}\n"


def notes(*names):
    return dict.fromkeys(names, TEXT)


def read(outcomes):
    return {
        path for path, entry in outcomes.items() if entry["status"] == "processed" and path.endswith(".md")
    }


def skipped(outcomes):
    return {path: entry["reason"] for path, entry in outcomes.items() if entry["status"] == "skipped"}


def test_litter_and_tools_folders_are_listed_once_with_a_reason(recount, write):
    files = ["a/.DS_Store", "THUMBS.DB", "._note.md", "~$report.docx", ".note.md.swp", "note.md~"]
    folders = [".git", "a/node_modules", "__MACOSX", "__pycache__", "tools-env", "target"]
    markers = ["tools-env/pyvenv.cfg", "target/CACHEDIR.TAG"]
    wanted = ["note.md", ".hidden/note.md", "env/note.md", "node_modules.md"]
    outcomes = recount.outcomes(write(notes(*files, *markers, *wanted, *(f"{f}/x/y.md" for f in folders))))
    assert read(outcomes) == set(wanted)
    assert set(skipped(outcomes)) == {*files, *folders}


def test_secrets_are_skipped_and_files_that_only_resemble_them_are_not(recount, write):
    keys = notes("id_ed25519", "tls/server.pem", "api.key") | {
        "harmless.txt": KEY,
        "windows.txt": "\ufeff" + KEY.replace("\n", "\r\n"),
        "account.json": f'{{"type": "service_account", "private_key": "{KEY_HEADER}"}}',
    }
    env_files = notes(".env", "app/.env.production", "prod.env")
    others = notes(".env.example", ".environment.md") | {
        "talk.key": b"PK\3\4\x14\0\0\0\0\0",
        "howto.md": f"{KEY_HEADER} is how such a file starts.",
        "quotes.md": f"A key looks like this:\n\n{KEY}",
    }
    reasons = skipped(recount.outcomes(write(keys | env_files | others)))
    assert {path for path, reason in reasons.items() if "key file" in reason} == set(keys)
    assert {path for path, reason in reasons.items() if ".env file" in reason} == set(env_files)


def test_a_secret_is_skipped_even_when_it_is_named(recount, write):
    assert recount.ingest(write(notes(".env")) / ".env")["materials"]["skipped"] == 1


def test_a_gitignore_saved_on_windows_works_and_is_named_in_the_reason(recount, write):
    ignores = {".gitignore": "\ufeffdraft*\r\n!draft-kept.md\r\n/top.md  \r\n", "a/.gitignore": "!draft.md"}
    folder = write(ignores | notes("draft.md", "draft-kept.md", "top.md", "a/top.md", "a/draft.md"))
    outcomes = recount.outcomes(folder)
    assert read(outcomes) == {"draft-kept.md", "a/top.md", "a/draft.md"}
    assert f"`draft*` in {folder}/.gitignore" in skipped(outcomes)["draft.md"]


def test_a_repositorys_gitignore_reaches_a_subfolder_unless_it_excludes_all_of_it(recount, write):
    files = notes(".git/HEAD", "docs/a.md", "docs/old.md", "out/site/old.md")
    folder = write(files | {".gitignore": "/docs/old.md\nout/\n"})
    assert read(recount.outcomes(folder / "docs")) == {"a.md"}
    assert read(recount.outcomes(folder / "out/site")) == {"old.md"}


def random_repository(rng):
    folders = ["a", "b", "ab", "c d"]
    names = ["a.md", "b.md", "ab.md", "#a.md", "!b.md", "é.md"]
    globs = [
        *folders,
        *names,
        "*",
        "**",
        "**",
        "a*",
        "*.md",
        "?.md",
        "[ab]",
        "[!a]*",
        r"\#*",
        r"\!*",
        r"c\ d",
    ]

    def folder():
        return "".join(f"{name}/" for name in rng.choices(folders, k=rng.randint(0, 3)))

    def pattern():
        body = "/".join(rng.choices(globs, k=rng.choice([1, 1, 2, 3])))
        return rng.choice(["", "", "!"]) + rng.choice(["", "", "/"]) + body + rng.choice(["", "", "/", " "])

    ignores = {f"{at}.gitignore": "\n".join(pattern() for _ in range(5)) for at in ("", folder(), folder())}
    return ignores | notes(*(folder() + rng.choice(names) for _ in range(25)))


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_random_gitignores_exclude_what_git_excludes(recount, write, tmp_path):
    rng = random.Random(1)
    files = {f"{case}/{name}": text for case in range(100) for name, text in random_repository(rng).items()}
    folder = write(files)
    alone = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", "init", "-q"], cwd=folder, env=alone, check=True)
    command = ["git", "ls-files", "-z", "--others", "--exclude-standard", "*.md"]
    kept = set(subprocess.check_output(command, cwd=folder, env=alone, encoding="utf-8").split("\0")[:-1])
    assert len(files) / 4 < len(kept) < len(files) * 3 / 4
    assert read(recount.outcomes(folder)) == kept


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--exclude", "old/"], {"a.md", "docs/b.md"}),
        (["--exclude", "./docs/old", "--exclude", "a.*"], {"docs/b.md"}),
        (["--include", "docs"], {"docs/b.md", "docs/old/c.md"}),
        (["--include", "docs/*.md"], {"docs/b.md"}),
        (["--include", "*.md", "--exclude", "docs/**"], {"a.md"}),
    ],
)
def test_include_and_exclude(recount, write, options, expected):
    assert read(recount.outcomes(write(notes("a.md", "docs/b.md", "docs/old/c.md")), *options)) == expected


def test_links_and_pipes_are_never_read(recount, write):
    outside = write({"private.md": "A medlar."}, "in-other")
    folder = write(notes("a/note.md"))
    links = {
        "out": outside,
        "out.md": outside / "private.md",
        "twin.md": "a/note.md",
        "a/up": "..",
        "me": "me",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.md")
    outcomes = recount.outcomes(folder)
    reasons = skipped(outcomes)
    assert read(outcomes) == {"a/note.md"}
    assert set(reasons) == {*links, "pipe.md"}
    assert {path for path, reason in reasons.items() if "outside" in reason} == {"out", "out.md"}


def test_a_link_that_is_named_is_followed(recount, write, tmp_path):
    (tmp_path / "shortcut").symlink_to(write(notes("a.md")))
    assert read(recount.outcomes(tmp_path / "shortcut")) == {"a.md"}


@pytest.mark.in_folder
def test_the_store_is_not_ingested_into_itself(recount, write):
    folder = write(notes("a.md"))
    recount.store = folder / "record"
    assert list(skipped(recount.outcomes(folder))) == ["record"]


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read every folder")
def test_an_unreadable_folder_fails_and_its_documents_stay(recount, write):
    folder = write(notes("locked/a.md") | {"b.md": "A medlar."})
    recount.ingest(folder)
    (folder / "locked").chmod(0)
    try:
        assert "Permission denied" in recount.outcomes(folder, status=3)["locked"]["reason"]
    finally:
        (folder / "locked").chmod(0o700)
    assert recount.found("quince") == ["a.md"]


def test_folders_past_the_depth_limit_fail(recount, write):
    deepest = "d/" * 200
    outcomes = recount.outcomes(write(notes(f"{deepest}a.md", f"{deepest}d/b.md")), status=3)
    assert read(outcomes) == {f"{deepest}a.md"}
    assert "more than 200 folders deep" in outcomes[f"{deepest}d"]["reason"]
