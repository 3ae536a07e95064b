"""Take the manual's screenshots afresh: python -m tests.pictures [MODULE ...]

Each other module here but `camera` has a `take(camera)`, and gets a real server of its own.
"""

import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import fontpkg_noto_sans
from playwright.sync_api import sync_playwright

from tests.browsers import chromium_path
from tests.pictures.camera import Camera
from tests.server import Server

every = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    # One typeface, which the site already has for its PDFs, so the pictures are the same on any Linux.
    fonts = Path(scratch, "fonts.conf")
    folder = Path(fontpkg_noto_sans.__file__).parent
    fonts.write_text(
        f"<fontconfig><dir>{folder}</dir><dir>/usr/share/fonts/truetype/dejavu</dir>"
        f"<cachedir>{scratch}</cachedir>"
        '<match><edit name="family" mode="prepend" binding="strong"><string>Noto Sans</string></edit></match>'
        "</fontconfig>"
    )
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    browser = playwright.chromium.launch(executable_path=chromium_path(), env=environment)
    for name in sys.argv[1:] or [each for each in every if each not in ("__main__", "camera")]:
        with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
            importlib.import_module(f"tests.pictures.{name}").take(Camera(browser, server))
