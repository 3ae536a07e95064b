"""What the manual offers a program, as plain data: each later release must still offer all of it."""

import importlib
import inspect
import re
from functools import cache

from django.core.management import load_command_class

from tests.server import ROOT

NAMES = {
    "scoring": "BowlingGame Frame IllegalRoll InvalidGame Roll UnreadableNotation VARIANTS Variant is_split",
    "scoring.readers": "Fault InvalidFile MAX_BYTES ORDERS PlayerGame decode read_games write_games",
    "scoring.stats": "Stats Tally",
    "scoring.text": "from_cell terminal_safe to_cell",
}


def python_names():
    """Each name's parameters, or None if it takes none, and the same for each member of a class."""
    found = {}
    for module, names in NAMES.items():
        for name in names.split():
            value = getattr(importlib.import_module(module), name)
            found[f"{module}.{name}"] = _parameters(value)
            if inspect.isclass(value):
                for member in {*vars(value), *inspect.get_annotations(value)}:
                    if not member.startswith("_"):
                        found[f"{module}.{name}.{member}"] = _parameters(getattr(value, member, None))
    return {name: found[name] for name in sorted(found) if _is_shown(name.rpartition(".")[2])}


@cache
def _manual():
    # The page on performance shows the flags of the development tools.
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    return "\n".join(page.read_text("utf-8") for page in pages if page.name != "performance.md")


def _is_shown(word):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", _manual()) is not None


def _parameters(value):
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [str(each.replace(annotation=each.empty)) + _kind(each) for each in parameters]


def _kind(parameter):
    return " (by name)" if parameter.kind == parameter.KEYWORD_ONLY else ""


def commands():
    """The arguments that the manual shows for each command, with any choices that they have."""
    table = (ROOT / "docs/interface.md").read_text("utf-8").partition("| Command |")[2].partition("\n\n")[0]
    return {name: _arguments(name) for name in re.findall(r"`(\w+)`", table)}


def _arguments(command):
    app = "scoring" if command == "score_file" else "leagues"
    parser = load_command_class(app, command).create_parser("manage.py", command)
    return {
        name: dict.fromkeys(map(str, action.choices or ()), "a choice")
        for action in parser._actions
        for name in action.option_strings or [action.dest]
        if not action.option_strings or _is_shown(name)
    }


def settings():
    return re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/settings.md").read_text("utf-8"), re.MULTILINE)
