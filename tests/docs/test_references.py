"""What the docs name exists: commands, their flags, modules, settings and other pages."""

import importlib.util
import re

import pytest
from django.core.management import get_commands, load_command_class

from tests.docs.manual import PAGES, blocks, name_of, prose
from tests.server import ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)
_PROGRAM = re.compile(r"(?:manage\.py|run\.py|(?:^|\$ |bin/)bowlingsite)(?: +([a-z]\w*))?(?= |$)(.*)")
_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def flags_of(command):
    parser = load_command_class(get_commands()[command], command).create_parser("manage.py", command)
    return {flag for action in parser._actions for flag in action.option_strings}


def snippets(page):
    lines = [
        line for block in blocks(page, "console", "sh", "bash", "text", "") for line in block.splitlines()
    ]
    return [*lines, *re.findall(r"`([^`]+)`", prose(page))]


@each_page
def test_commands_and_their_flags_exist(page):
    own = [name for name, app in get_commands().items() if app in ("leagues", "scoring")]
    any_flag = {flag for name in own for flag in flags_of(name)}
    for snippet in snippets(page):
        if found := _PROGRAM.search(snippet):
            command, rest = found[1] or ("serve" if "run.py" in snippet else "help"), found[2]
        else:
            command, _, rest = snippet.partition(" ")
            if command not in own:
                assert not snippet.startswith("--") or set(_FLAG.findall(snippet)) <= any_flag, snippet
                continue
        if command not in ("help", "test"):  # The flags of `run.py test` are pytest's.
            assert command in get_commands(), snippet
            assert set(_FLAG.findall(rest)) <= flags_of(command), snippet


@each_page
def test_modules_and_settings_exist(page):
    text = page.read_text("utf-8")
    for module in re.findall(r"-m (tests[\w.]*\w)", text):
        assert module.endswith(".NAME") or importlib.util.find_spec(module), module
    source = "".join(path.read_text("utf-8") for path in (ROOT / "bowlingsite").rglob("*.py"))
    assert [name for name in re.findall(r"BOWLING_\w+", text) if name not in source] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_architecture_names_files_that_exist():
    paths = set(re.findall(r"`(\w+/[\w/]+\.(?:py|js))`", (ROOT / "docs/architecture.md").read_text("utf-8")))
    assert len(paths) > 20
    assert [
        path for path in paths if not ((ROOT / path).exists() or (ROOT / "leagues" / path).exists())
    ] == []
