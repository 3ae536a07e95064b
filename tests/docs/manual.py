"""The README and the docs, as the tests read them."""

import re

from tests.server import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *languages, under=""):
    """The code blocks in these languages, from the heading `under` on."""
    text = page.read_text("utf-8")
    start = text.index(f"# {under}\n") if under else 0
    return [code for language, code in _BLOCK.findall(text, start) if language in languages]


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))
