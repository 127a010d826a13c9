"""Copies programs out of the conda environment with all that they need of it, so that they run without it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

# Read at run time by libcurl and Poppler. The programs look for them beside themselves.
DATA = ("ssl/cacert.pem", "share/poppler")
# They are compiled into the programs, so no file of theirs is copied.
HEADER_ONLY = ("cli11", "cpp-httplib")
GLIBC = re.compile(r"lib(c|m|dl|pthread|resolv|rt|util)\.so\.\d+")


class BundleError(Exception):
    pass


def libraries_of(program: Path) -> dict[str, Path]:
    """Where the loader finds each library that is not glibc's."""
    variables = {"PATH": os.environ["PATH"]}  # Without LD_LIBRARY_PATH and LD_PRELOAD.
    listing = subprocess.check_output(["ldd", program], text=True, env=variables)
    found = re.findall(r"^\t(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE)
    return {name: Path(path) for name, path in found if not GLIBC.fullmatch(name)}


def relocated(binary: bytes, prefix: Path) -> bytes:
    """Without the environment's path, which conda wrote into its C strings in the same way.

    The search path for libraries becomes the file's own folder. Other paths start at the root, so that
    Fontconfig, Kerberos and libpq read the system's /etc, and nothing is read from a folder that another user
    could make.
    """
    old = os.fsencode(prefix)

    def shorten(match: re.Match[bytes]) -> bytes:
        text = b"$ORIGIN" if match[0] == old + b"/lib" else match[0].replace(old, b"")
        return text.ljust(len(match[0]), b"\0")

    return re.sub(re.escape(old) + rb"[^\0]*", shorten, binary)


class Environment:
    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.copied: set[Path] = set()

    def bundle(self, programs: list[Path], folder: Path) -> None:
        folder.mkdir()
        libraries = {name: path for program in programs for name, path in libraries_of(program).items()}
        # As the compiler spells it, which may be through a link.
        prefix = libraries["libstdc++.so.6"].parent.parent
        for name, source in (libraries | {program.name: program for program in programs}).items():
            self.copy_binary(source, folder / name, prefix)
        for name in DATA:
            source = self.prefix / name
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, folder / source.name)
            self.copied.update([source.resolve(), *source.resolve().rglob("*")])
        for program in programs:
            for name, path in libraries_of(folder / program.name).items():
                if not path.resolve().is_relative_to(folder.resolve()):
                    raise BundleError(f"the copy of {program.name} would still load {name} from {path}.")

    def copy_binary(self, source: Path, target: Path, prefix: Path) -> None:
        binary = source.read_bytes()
        target.write_bytes(relocated(binary, prefix))
        target.chmod(0o755)
        if b"\0.debug_info\0" in binary:
            [strip] = self.prefix.glob("bin/*-conda-linux-gnu-strip")
            subprocess.run([strip, "--strip-debug", target], check=True)
        self.copied.add(source.resolve())

    def packages(self) -> list[dict[str, Any]]:
        """Conda's records of the packages of which something was bundled."""
        root = self.prefix.resolve()
        names = {str(path.relative_to(root)) for path in self.copied if path.is_relative_to(root)}
        records = (json.loads(file.read_bytes()) for file in sorted(root.glob("conda-meta/*.json")))
        return [one for one in records if one["name"] in HEADER_ONLY or not names.isdisjoint(one["files"])]

    def copy_licences(self, folder: Path, are_required: bool) -> None:
        """Most texts are not in the environment, but in the installer's cache of packages."""
        folder.mkdir()
        index = ["| Package of conda-forge | Version | Build | Licence | Home |", "|---|---|---|---|---|"]
        lost = []
        for record in self.packages():
            name, info = record["name"], Path(record.get("extracted_package_dir", ""), "info")
            home = ""
            if (info / "about.json").exists():
                home = json.loads((info / "about.json").read_bytes()).get("home", "")
            else:
                lost.append(name)
            if (info / "licenses").is_dir():
                shutil.copytree(info / "licenses", folder / name)
            for file in record["files"]:
                if file.startswith("share/licenses/"):
                    (folder / name).mkdir(exist_ok=True)
                    shutil.copy(self.prefix / file, folder / name)
            index.append(
                f"| {name} | {record['version']} | {record['build']} | {record['license']} | {home} |"
            )
        (folder / "README.md").write_text("\n".join(index) + "\n", encoding="utf-8")
        if lost:
            problem = (
                f"the installer's cache no longer has the licence texts of {', '.join(lost)}. "
                f"Remove {self.prefix}, and `make` downloads them again."
            )
            if are_required:
                raise BundleError(problem)
            print(f"Note: {problem}", file=sys.stderr)
