"""A page of the manual as HTML, and as sections of plain text."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from bowlingsite.folders import PICTURES_DIR
from leagues.help.queries.files import address_of, anchor_of

_MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass
class Section:
    heading: str
    level: int
    address: str
    paragraphs: list[str]


@dataclass(frozen=True)
class Page:
    title: str
    html: SafeString
    sections: list[Section]


@cache
def page_at(file: Path) -> Page:
    tokens = _MARKDOWN.parse(file.read_text("utf-8"))
    sections = _sections(file, tokens)
    for token in tokens:
        _fit_to_the_site(token, file)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Page(sections[0].heading, mark_safe(html), sections)


def _sections(file: Path, tokens: list[Token]) -> list[Section]:
    """Also gives each heading its anchor. A table's row is one paragraph."""
    sections: list[Section] = []
    for before, token in pairwise(tokens):
        text = _plain(token.children or [])
        if before.type == "heading_open":
            before.attrSet("id", anchor := anchor_of(text))
            sections.append(Section(text, int(before.tag[1]), address_of(file, anchor), []))
        elif before.type == "td_open":
            sections[-1].paragraphs[-1] += f" · {text}" if sections[-1].paragraphs[-1] else text
        elif token.type in ("tr_open", "fence") or before.type == "paragraph_open":
            sections[-1].paragraphs.append(text or token.content)
    return sections


def _plain(tokens: Iterable[Token]) -> str:
    words = (" " if each.type == "softbreak" else each.content for each in tokens if each.type != "image")
    return "".join(words)


def _fit_to_the_site(token: Token, file: Path) -> None:
    if token.type == "html_block":
        token.content = ""  # The manual's only HTML is its comments.
    elif token.type == "table_open":
        _wrap(token, '<div class="table" tabindex="0" role="group"><table>')
    elif token.type == "table_close":
        _wrap(token, "</table></div>")
    elif token.type == "fence":
        # It can scroll sideways, so a keyboard must be able to reach it.
        _wrap(token, f'<pre tabindex="0"><code>{escape(token.content)}</code></pre>')
    elif token.type == "image":
        name = Path(str(token.attrs["src"])).name
        # With its size given, a picture that loads late does not push a linked heading out of view.
        with Image.open(PICTURES_DIR / name) as picture:
            token.attrs |= {
                "src": static(f"pictures/{name}"),
                "width": picture.width,
                "height": picture.height,
            }
    elif token.type == "link_open":
        link = urlsplit(str(token.attrs["href"]))
        if link.path and not link.scheme:
            token.attrs["href"] = address_of(Path(os.path.normpath(file.parent / link.path)), link.fragment)
    elif token.type in ("th_open", "td_open") and "right" in str(token.attrs.pop("style", "")):
        token.attrs["class"] = "number"  # The content security policy allows no style attribute.
    for child in token.children or []:
        _fit_to_the_site(child, file)


def _wrap(token: Token, html: str) -> None:
    token.type, token.content = "html_block", html
