"""Writes the man page and the shells' completions from what `describe_commands` prints, and templates/."""

import re
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TEMPLATES = Path(__file__).parent / "templates"
# An ID or a DOCUMENT may be given as a path.
PATHS = ("PATH", "FILE", "DIR", "FOLDER", "CSV", "STORE", "DOCUMENT", "ID")
HELP = {"spelling": "--help", "placeholder": "", "help": "Print help.", "choices": [], "repeats": False}
VERSION = HELP | {"spelling": "--version", "help": "Print the version."}


def fill(template: str, **parts: str) -> str:
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return re.sub(r"@([A-Z]+)@", lambda match: parts[match[1].lower()], text)


def is_option(parameter: Json) -> bool:
    return bool(parameter["spelling"].startswith("-"))


def global_options(declared: Json) -> list[Json]:
    keys = [f"{setting['key']}=" for setting in declared["settings"]]
    options = [one | {"offers": keys} if one["spelling"] == "--set" else one for one in declared["options"]]
    return [*options, HELP, VERSION]


def offers(parameter: Json) -> list[str]:
    """The words that complete its value. A slash stands for the names of files."""
    return parameter.get("offers") or parameter["choices"] or ["/"] * (parameter["placeholder"] in PATHS)


def places(parameters: list[Json]) -> Iterator[tuple[str, Json]]:
    """Each parameter after its spelling, or else its position from 0, or * for all that are left."""
    yield from ((one["spelling"], one) for one in parameters if is_option(one))
    for position, one in enumerate(one for one in parameters if not is_option(one)):
        yield "*" if one["repeats"] else str(position), one


def scopes(declared: Json) -> list[tuple[str, list[Json]]]:
    """The parameters of each command, and first those of all, under the name `any`."""
    return [
        ("any", global_options(declared)),
        *((one["name"], one["parameters"]) for one in declared["commands"]),
    ]


def bash(declared: Json) -> str:
    table = {"commands": [command["name"] for command in declared["commands"]]}
    for scope, parameters in scopes(declared):
        table[f"{scope} options"] = [one["spelling"] for one in parameters if is_option(one)]
        table |= {f"{scope} {place}": offers(one) for place, one in places(parameters) if one["placeholder"]}
    rows = (f"        [{shlex.quote(key)}]={shlex.quote(' '.join(words))}" for key, words in table.items())
    return fill("recount.bash", table="\n".join(rows))


def zsh_specification(place: str, parameter: Json) -> str:
    words = offers(parameter)
    action = "_files" if words == ["/"] else f"({' '.join(words)})"
    if "offers" in parameter:
        action = "{compadd -S '' -- " + " ".join(words) + "}"
    value = f":{parameter['placeholder']}:{action}" if parameter["placeholder"] else ""
    if not is_option(parameter):
        return shlex.quote(("*" if place == "*" else str(int(place) + 1)) + value)
    joiner = "=" if value and place.startswith("--") else ""
    explanation = re.sub(r"[][\\]", r"\\\g<0>", parameter["help"])
    return shlex.quote(f"{'*' * parameter['repeats']}{place}{joiner}[{explanation}]{value}")


def zsh(declared: Json) -> str:
    def specifications(parameters: list[Json]) -> str:
        return "".join(f"\n        {zsh_specification(*placed)}" for placed in places(parameters))

    commands = declared["commands"]
    return fill(
        "recount.zsh",
        options=specifications(global_options(declared)),
        commands="".join(f"\n    {shlex.quote(one['name'] + ':' + one['help'])}" for one in commands),
        cases="\n".join(
            f"    {one['name']}) own=({specifications(one['parameters'])}) ;;" for one in commands
        ),
    )


def fish_text(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def fish_rule(scope: str, place: str, parameter: Json) -> str:
    words = offers(parameter)
    rule = ["complete -c recount"]
    if scope != "any":
        rule.append(f"-n \"__recount_at '{scope} {'*' if is_option(parameter) else place}'\"")
    if is_option(parameter):
        rule.append(f"{'-l' if place.startswith('--') else '-s'} {place.lstrip('-')}")
        rule += ["-r" if words == ["/"] else "-x"] * bool(parameter["placeholder"])
        rule.append(f"-d {fish_text(parameter['help'])}")
    if words:
        rule.append("-F" if words == ["/"] else f"-a {fish_text(' '.join(words))}")
    return " ".join(rule)


def fish(declared: Json) -> str:
    placed = [(scope, *one) for scope, parameters in scopes(declared) for one in places(parameters)]
    rules = [
        f"complete -c recount -n \"__recount_at 'any *'\" -a {one['name']} -d {fish_text(one['help'])}"
        for one in declared["commands"]
    ]
    rules += [fish_rule(scope, place, one) for scope, place, one in placed if is_option(one) or offers(one)]
    valued = (f"'{scope} {place}'" for scope, place, one in placed if is_option(one) and one["placeholder"])
    return fill("recount.fish", valued=" ".join(valued), rules="\n".join(rules))


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    escaped = re.sub(r"[^\0-\x7f]", lambda match: rf"\[u{ord(match[0]):04X}]", escaped)
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", escaped)


def man_entry(parameter: Json) -> str:
    value = "|".join(parameter["choices"]) or parameter["placeholder"]
    option = rf"\fB{roff(parameter['spelling'])}\fR " if is_option(parameter) else ""
    again = " It can be repeated." if option and parameter["repeats"] else ""
    return f".TP\n{option}\\fI{roff(value)}\\fR\n{roff(parameter['help'] + again)}"


def man_section(command: Json) -> str:
    usage = f"recount {command['name']}"
    for one in command["parameters"]:
        if not is_option(one):
            word = one["placeholder"] + "..." * one["repeats"]
            usage += f" {word}" if one["is_required"] else f" [{word}]"
    return "\n".join([f".SS {roff(usage)}", roff(command["help"]), *map(man_entry, command["parameters"])])


def man_setting(setting: Json) -> str:
    default = f" = {roff(setting['default'])}" if setting["default"] else ""
    return f".TP\n\\fB{roff(setting['key'])}\\fR{default}\n{roff(setting['help'])}"


def man_page(declared: Json) -> str:
    return fill(
        "recount.1",
        version=declared["version"],
        options="\n".join(map(man_entry, global_options(declared))),
        commands="\n".join(map(man_section, declared["commands"])),
        settings="\n".join(map(man_setting, declared["settings"])),
    )


# Where each shell, and man, looks under a prefix.
FILES: dict[str, Callable[[Json], str]] = {
    "share/man/man1/recount.1": man_page,
    "share/bash-completion/completions/recount": bash,
    "share/zsh/site-functions/_recount": zsh,
    "share/fish/vendor_completions.d/recount.fish": fish,
}
