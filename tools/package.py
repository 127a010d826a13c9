"""`make install`, `make uninstall` and `make package`. docs/install.md describes the layout."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import manual
from bundle import BundleError, Environment

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ("recount", "recount-pdf", "recount-picture")
PRIVATE = "lib/recount"
DOCS = "share/doc/recount"
# All that Recount owns under a prefix. Not share/recount: under ~/.local, that is the user's store.
OWNED = (PRIVATE, "bin/recount", "include/recount", "lib/cmake/Recount", DOCS, *manual.FILES)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def lay_out(build: Path, tree: Path, needs_licences: bool) -> str:
    """Fills `tree` as a prefix, and returns the version."""
    for path in OWNED:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
    declared = json.loads(subprocess.check_output([build / "bin/describe_commands"]))
    library = f"librecount.so.{declared['version'].split('.')[0]}"
    environment = Environment(Path(os.environ["RECOUNT_ENV"]))
    environment.bundle([build / "bin" / name for name in (*PROGRAMS, library)], tree / PRIVATE)
    (tree / "bin/recount").symlink_to(f"../{PRIVATE}/recount")
    shutil.copytree(ROOT / "include/recount", tree / "include/recount")
    shutil.copytree(build / "package-files", tree / "lib/cmake/Recount")
    for path, write in manual.FILES.items():
        (tree / path).write_text(write(declared), encoding="utf-8")

    for folder in ("docs", "examples"):
        shutil.copytree(ROOT / folder, tree / DOCS / folder)
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, tree / DOCS)
    environment.copy_licences(tree / DOCS / "licences", needs_licences)
    shutil.copy(build / "web/licences.txt", tree / DOCS / "licences/web-app.txt")

    # Whoever installs it, and with whatever umask, anyone may run it.
    for file in tree.rglob("*"):
        file.chmod(0o755 if file.stat().st_mode & 0o100 else 0o644)
    return str(declared["version"])


def install(build: Path, prefix: Path) -> None:
    # Laid out in the prefix and then moved, so a failure leaves the old copy whole.
    prefix.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=prefix, prefix=".recount-") as tree:
        version = lay_out(build, Path(tree), needs_licences=False)
        for path in OWNED:
            (prefix / path).parent.mkdir(parents=True, exist_ok=True)
            remove(prefix / path)
            shutil.move(Path(tree, path), prefix / path)
    print(f"Installed Recount {version} as {prefix / 'bin/recount'}.")
    if prefix / "bin" not in map(Path, os.get_exec_path()):
        print(f"Add {prefix / 'bin'} to PATH, to run it as `recount`.")


def uninstall(prefix: Path) -> None:
    if not (prefix / PRIVATE).is_dir():
        sys.exit(f"Recount is not installed in {prefix}. Give the PREFIX that `make install` had.")
    for path in OWNED:
        remove(prefix / path)
    print(f"Removed Recount from {prefix}. Your stores are as they were.")


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def pack(build: Path) -> None:
    with TemporaryDirectory(dir=build) as scratch:
        tree, unfinished = Path(scratch, "tree"), Path(scratch, "tarball")
        name = f"recount-{lay_out(build, tree, needs_licences=True)}-linux-{platform.machine()}"
        with tarfile.open(unfinished, "w:gz", compresslevel=5) as tarball:
            tarball.add(tree, name, filter=without_owner)
        print(unfinished.replace(build / f"{name}.tar.gz"))


def prefix_given() -> Path:
    """As variables, so that no shell reads their quotes; for the same reason, a ~ is still to be expanded."""
    prefix = Path(os.environ.get("PREFIX") or "~/.local").expanduser().absolute()
    return Path(os.environ.get("DESTDIR", "") + str(prefix))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["install", "uninstall", "pack"])
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build's folder")
    arguments = parser.parse_args()
    os.umask(0o022)
    try:
        if arguments.action == "pack":
            pack(arguments.build)
        elif arguments.action == "install":
            install(arguments.build, prefix_given())
        else:
            uninstall(prefix_given())
    except (OSError, BundleError) as error:
        sys.exit(f"Cannot {arguments.action} Recount: {error}")


if __name__ == "__main__":
    main()
