"""Two types of one name share their implicit functions once linked, and no compiler says so."""

import re
from collections import defaultdict
from pathlib import Path

SOURCES = Path(__file__).parents[2] / "src"
NAMESPACE = re.compile(r"namespace ?([\w:]*) ?\{$")
TYPE = re.compile(r"(?:struct|class|enum class) (\w+)(?: final)?(?: : .*)? \{")


def shared_types(file):
    scopes = []
    for line in file.read_text().splitlines():
        if opened := NAMESPACE.match(line):
            scopes.append(opened[1])
        elif line.startswith("}  // namespace"):
            scopes.pop()
        elif (defined := TYPE.match(line)) and "" not in scopes:
            yield "::".join([*scopes, defined[1]])


def test_no_two_types_have_one_name():
    files = defaultdict(list)
    for file in SOURCES.rglob("*.?pp"):
        for name in shared_types(file):
            files[name].append(file)
    assert "recount::Store" in files
    assert {name: places for name, places in files.items() if len(places) > 1} == {}
