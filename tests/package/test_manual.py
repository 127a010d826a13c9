"""The completions, in the real shells, and the man page."""

import os
import pty
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM

SHELLS = Path(os.environ["SHELLS"]) / "bin"
# What is typed before Tab, and what the last word then is.
COMPLETIONS = {
    "inge": "ingest",
    "--store search --json sea": "search",
    "--sto": "--store",
    "search kiln --max-c": "--max-chars",
    "search kiln --js": "--json",
    "search --by ke": "keyword",
    "search --by=ke": "--by=keyword",
    "status --set embedding.prov": "embedding.provider=",
    "list -k 3 mat": "materials",
    "export tree no": "notes",
    "ingest first no": "notes",
    "ingest --meta-file no": "notes",
    "search no": "no",
    "search --ow": "--ow",
}


def type_into(shell, setup, folder):
    """Types each line, Tab and Enter at a terminal. `recount` is a function that records its last word."""
    record = 'recount() { echo "${@: -1}" >>typed; }'
    keys = [setup, record, *(f"recount {line}\t" for line in COMPLETIONS), "exit"]
    terminal, device = pty.openpty()
    env = {"HOME": str(folder), "PATH": "/usr/bin:/bin", "TERM": "xterm"}
    with subprocess.Popen(shell, stdin=device, stdout=device, stderr=device, cwd=folder, env=env) as process:
        os.close(device)
        for line in keys:
            # Both shells switch on bracketed paste when they are ready for a line.
            shown = b""
            while b"\x1b[?2004h" not in shown:
                shown += os.read(terminal, 4096)
            os.write(terminal, f"{line}\n".encode())
        process.wait(timeout=20)
    os.close(terminal)
    return (folder / "typed").read_text().splitlines()


def in_bash(prefix, folder):
    script = shlex.quote(str(prefix / "share/bash-completion/completions/recount"))
    return type_into(["bash", "--norc"], f"source {script}", folder)


def in_zsh(prefix, folder):
    functions = shlex.quote(str(prefix / "share/zsh/site-functions"))
    setup = f"fpath=({functions} $fpath); autoload compinit; compinit -u -D"
    return [word.replace("--store=", "--store") for word in type_into([SHELLS / "zsh", "-f"], setup, folder)]


def in_fish(prefix, folder):
    script = 'source $argv[1]; for line in $argv[2..]; echo (complete -C "recount $line")[1]; end'
    rules = prefix / "share/fish/vendor_completions.d/recount.fish"
    command = [SHELLS / "fish", "--no-config", "-c", script, rules, *COMPLETIONS]
    offers = subprocess.check_output(command, cwd=folder, env={"HOME": folder}, text=True).splitlines()
    return [offer.split("\t")[0] or line.split()[-1] for line, offer in zip(COMPLETIONS, offers, strict=True)]


@pytest.mark.parametrize("complete", [in_bash, in_zsh, in_fish])
def test_commands_options_values_and_files_are_completed(prefix, tmp_path, complete):
    (tmp_path / "notes").mkdir()
    words = [word.removesuffix("/") for word in complete(prefix, tmp_path)]
    assert dict(zip(COMPLETIONS, words, strict=True)) == COMPLETIONS


def test_the_man_page_has_all_that_the_help_has(prefix):
    def output(*args):
        return subprocess.check_output([PROGRAM, *args], text=True)

    page = (prefix / "share/man/man1/recount.1").read_text().replace(r"\-", "-").replace(r"\&", "")
    general, *sections = re.split(r"^\.SS recount ", page, flags=re.MULTILINE)
    by_command = {section.split()[0]: section for section in sections}
    assert list(by_command) == re.findall(
        r"^  ([a-z-]+) ", output("--help").split("SUBCOMMANDS:")[1], re.MULTILINE
    )
    for command, section in by_command.items():
        for option in re.findall(
            r"^ {2,10}(?:-h, +)?(--?[a-z][a-z-]*)", output(command, "--help"), re.MULTILINE
        ):
            assert rf"\fB{option}\fR" in general + section, command
    assert "\\fBembedding.model\\fR" in page
