"""The folders that `make` has filled, one for each release."""

import csv
import io
import json
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.json"))
assert RELEASES


def each_release_with(file):
    releases = [release for release in RELEASES if (release / file).exists()]
    assert releases
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


each_release = each_release_with("site.json")


def stored(path):
    return read(path.read_text("utf-8"), path.suffix)


def read(text, suffix):
    """JSON as it is, and CSV as a dict for each row."""
    text = text.removeprefix("\ufeff")
    return json.loads(text) if suffix == ".json" else list(csv.DictReader(io.StringIO(text)))


def without_additions(now, released):
    """`now` with only the keys that `released` has, at every depth: a later release may add others."""
    if isinstance(now, dict) and isinstance(released, dict):
        return {key: without_additions(now[key], released[key]) for key in now if key in released}
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(without_additions, now, released))
    return now


def assert_holds(now, released):
    assert without_additions(now, released) == released


def assert_same_file(text, path):
    assert_holds(read(text, path.suffix), stored(path))
