"""Runs clang-tidy in parallel, and remembers which inputs have passed."""

import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

INCLUDE = re.compile(rb'^\s*#\s*(?:include|embed)\s*["<]([^">]+)[">]', re.MULTILINE)
FOLDER_FLAG = re.compile(r"(?:-I|--embed-dir=)(.+)")
# Parsing these is half the time of a usual file, so it is done once. Clang cannot read GCC's copy.
COMMON_HEADERS = """algorithm array chrono cmath condition_variable deque expected filesystem fmt/format.h
    functional map memory mutex optional set span string thread unordered_map unordered_set variant vector"""


@cache
def included_by(file: Path, folders: tuple[Path, ...]) -> list[Path]:
    """Every file that a directive could mean, whatever `#if` surrounds it."""
    names = [os.fsdecode(name) for name in INCLUDE.findall(file.read_bytes())]
    candidates = (folder / name for name in names for folder in (file.parent, *folders))
    return [candidate.resolve() for candidate in candidates if candidate.is_file()]


@cache
def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def clang_flags(command: str) -> list[str]:
    """What bears on the meaning of the code. GCC's warnings are GCC's to give."""
    words = iter(shlex.split(command))
    flags = []
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith(("-D", "-U", "-I", "-std=", "--embed-dir=")):
            flags.append(word)
    return flags


class Tidy:
    def __init__(self, root: Path, env: Path, program: Path, passed: Path) -> None:
        self.root, self.env, self.program, self.passed = root, env, program, passed
        self.build = root / "build"
        self.flags = self.read_flags()
        # The version line alone, because the others name this machine's processor.
        version = re.findall(r"version \S+", subprocess.check_output([program, "--version"], text=True))
        settings = (root / ".clang-tidy", root / "environment.yml", Path(__file__))
        self.setup = [*version, *map(digest, settings)]

    def check(self, files: list[Path], jobs: int) -> bool:
        if self.unbuilt(files) or not self.flags:
            self.configure()
        unbuilt = self.unbuilt(files)
        for file in unbuilt:
            print(f"{file}: no CMake target builds this file.")
        sources = self.sources_for(files)
        due = [source for source in sources if not (self.passed / self.key(source)).exists()]
        print(f"clang-tidy: {len(due)} to check, {len(sources) - len(due)} unchanged.", flush=True)
        self.passed.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
            common = self.precompile(Path(scratch), self.flags[due[0]]) if due else []
            return all(list(pool.map(lambda source: self.check_source(source, common), due))) and not unbuilt

    def configure(self) -> None:
        command = [str(self.env / "bin/cmake"), "--preset", "release"]
        variables = {"RECOUNT_ENV": str(self.env), "PATH": f"{self.env}/bin:{os.environ['PATH']}"}
        subprocess.run(
            command, cwd=self.root, env=os.environ | variables, stdout=subprocess.DEVNULL, check=True
        )
        self.flags = self.read_flags()

    def read_flags(self) -> dict[Path, list[str]]:
        database = self.build / "compile_commands.json"
        entries = json.loads(database.read_text()) if database.exists() else []
        flags = {Path(entry["file"]).resolve(): clang_flags(entry["command"]) for entry in entries}
        return {file: flags[file] for file in flags if file.exists()}

    def compiled_in(self) -> dict[Path, Path]:
        """For each source file, what the compiler is given: mostly a group that includes it."""
        return {file: unit for unit in self.flags for file in self.inputs(unit) if file.suffix == ".cpp"}

    def unbuilt(self, files: list[Path]) -> list[Path]:
        built = self.compiled_in()
        return [file for file in files if file.suffix == ".cpp" and file not in built]

    def sources_for(self, files: list[Path]) -> list[Path]:
        """A header is checked as part of a source file that includes it, its own if it has one."""
        units = self.compiled_in()
        sources = [units[file] for file in files if file in units]
        covered = {file for source in set(sources) for file in self.inputs(source)}
        for header in (file for file in files if file.suffix == ".hpp" and file not in covered):
            own = units.get(header.with_suffix(".cpp"))
            sources += [own] if own else [unit for unit in self.flags if header in self.inputs(unit)][:1]
        return list(dict.fromkeys(sources))

    def inputs(self, source: Path) -> set[Path]:
        matches = filter(None, map(FOLDER_FLAG.fullmatch, self.flags[source]))
        folders = tuple(self.build / match[1] for match in matches)
        found, pending = set(), [source]
        while pending:
            if (file := pending.pop()) not in found:
                found.add(file)
                pending += included_by(file, folders)
        return found

    def key(self, source: Path) -> str:
        inputs = [f"{file} {digest(file)}" for file in self.inputs(source)]
        text = "\n".join([str(source), *self.setup, *self.flags[source], *sorted(inputs)])
        portable = text.replace(str(self.env), "ENV").replace(str(self.root), "ROOT")
        return hashlib.sha256(portable.encode()).hexdigest()

    def system_flags(self) -> list[str]:
        """The headers that GCC builds with, which clang would not find by itself."""
        library = next(self.env.glob("lib/gcc/*/*/include/c++"))
        target = library.parents[2].name
        folders = [self.env / "include", library, library / target, library / "backward"]
        flags = [f"--sysroot={self.env / target / 'sysroot'}", "-nostdinc++", "-w"]
        return flags + [f"-isystem{folder}" for folder in folders]

    def precompile(self, folder: Path, flags: list[str]) -> list[str]:
        """Returns the flags that every source file is checked with, besides its own."""
        header, parsed = folder / "common.hpp", folder / "common.pch"
        header.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS.split()))
        standard = [flag for flag in flags if flag.startswith("-std=")]
        options = ["--no-default-config", "-fpch-instantiate-templates", *standard, *self.system_flags()]
        subprocess.run([self.program.with_name("clang"), *options, header, "-o", parsed], check=True)
        return [*self.system_flags(), "-include-pch", str(parsed)]

    def check_source(self, source: Path, common: list[str]) -> bool:
        command = [str(self.program), "--quiet", str(source), "--", *self.flags[source], *common]
        result = subprocess.run(command, cwd=self.build, capture_output=True, text=True, errors="replace")
        if result.returncode == 0:
            (self.passed / self.key(source)).touch()
        else:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0
