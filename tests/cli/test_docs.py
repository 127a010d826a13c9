"""The manual names every command, option and setting, and its links lead somewhere."""

import re

from conftest import PROJECT

PAGES = sorted((PROJECT / "docs").glob("*.md"))


def options(help_text):
    return set(re.findall(r"^ +(?:-h, +)?(--?[a-z][a-z-]*)", help_text, re.MULTILINE))


def test_every_command_has_a_section_with_its_options(recount):
    general, *sections = re.split(
        r"^## (?=`)", (PROJECT / "docs/commands.md").read_text(), flags=re.MULTILINE
    )
    overview = recount.run("--help").stdout
    commands = re.findall(r"^  ([a-z-]+) ", overview.split("SUBCOMMANDS:")[1], re.MULTILINE)
    assert "ingest" in commands
    assert "--store" in options(overview)
    for command in commands:
        section = "".join(text for text in sections if f"`{command}`" in text.split("\n")[0])
        assert section, command
        documented = set(re.findall(r"--?[a-z][a-z-]*", general + section))
        assert options(recount.run(command, "--help").stdout) - documented == set(), command


def test_every_setting_is_listed_with_its_default(recount):
    page = (PROJECT / "docs/settings.md").read_text()
    listed = dict(re.findall(r"^\| `([a-z_.]+)` \| *`?([^|`]*?)`? *\|", page, re.MULTILINE))
    assert listed == {setting["key"]: setting["default"] for setting in recount.json("settings")["settings"]}


def test_the_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text()
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []


def test_links_between_pages_lead_somewhere():
    for page in [PROJECT / "README.md", *PAGES]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        for target in re.findall(r"\]\(([^):#]+)[)#]", prose):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
