import json

from leagues.rules.settings import SETTINGS
from tests.server import ROOT


def row(name, setting):
    allowed = setting.kind.wanted.capitalize() + (", or `null`" if setting.default is None else "")
    return f"| `{name}` | {setting.label} | `{json.dumps(setting.default)}` | {allowed} |\n"


def table():
    rows = "".join(row(name, setting) for name, setting in SETTINGS.items())
    return f"| Setting | On the form | Default | Allowed |\n|---|---|---|---|\n{rows}\n"


def test_the_manual_lists_every_setting_as_it_is_declared():
    manual = (ROOT / "docs/rules.md").read_text("utf-8")
    assert table() in manual, f"docs/rules.md should hold this table:\n\n{table()}"
