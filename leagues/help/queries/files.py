"""The manual's files, their addresses, and which section explains each page of the site."""

import re
from functools import cache
from pathlib import Path

from django.urls import reverse

from bowlingsite.folders import ASSETS_DIR

_DOCS = ASSETS_DIR / "docs"
CONTENTS = _DOCS / "README.md"
# A comment under a heading names the routes whose Help link leads there.
_EXPLAINS = re.compile(r"^#+ (.*)\n+<!-- pages: ([^>]*) -->$", re.MULTILINE)


@cache
def manual_files() -> dict[str, Path]:
    """Each page by the name in its address, with the guides first."""
    files = [*sorted(_DOCS.glob("guides/*.md")), *sorted(_DOCS.glob("*.md"))]
    named = {each.relative_to(_DOCS).with_suffix("").as_posix(): each for each in files if each != CONTENTS}
    return named | {"changes": ASSETS_DIR / "CHANGELOG.md"}


def address_of(file: Path, anchor: str = "") -> str:
    names = {path: name for name, path in manual_files().items()}
    path = reverse("help") if file == CONTENTS else reverse("help_page", args=[names[file]])
    return f"{path}#{anchor}" if anchor else path


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link works there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def explained_routes() -> list[tuple[str, str]]:
    """Each route that a section names, with that section's address."""
    return [
        (route, address_of(file, anchor_of(heading)))
        for file in manual_files().values()
        for heading, routes in _EXPLAINS.findall(file.read_text("utf-8"))
        for route in routes.split()
    ]


@cache
def _sections() -> dict[str, str]:
    return dict(explained_routes())


def section_for(route: str) -> str:
    """A name such as `admin:` stands for all the routes of its namespace."""
    sections = _sections()
    return sections.get(route) or sections.get(route.rpartition(":")[0] + ":") or reverse("help")
