import tempfile
from pathlib import Path

from tests.pictures.camera import LAPTOP


def take(camera):
    page = camera.visitor((LAPTOP[0], 425))
    page.goto(camera.first_run_link)
    page.get_by_role("link", name="Restore a backup instead").click()
    camera.save("restore-a-backup", page)

    page = camera.administrator()
    page.goto("/site/backups/")
    camera.save("download-a-backup", page.locator("#download"))
    with tempfile.TemporaryDirectory() as drive:
        page.get_by_label("Folder").fill(drive)
        page.get_by_role("button", name="Save and copy now").click()
        assert list(Path(drive).glob("*/*.zip"))
        # In place of the scratch folder's name, which means nothing to a reader.
        page.get_by_label("Folder").fill(r"E:\Bowling backups")
        page.get_by_label("Folder").blur()
        camera.save("second-folder", page.locator("#second-folder"))
