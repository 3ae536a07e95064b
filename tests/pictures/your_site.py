"""The first run, letting phones in, and inviting a helper."""

from tests.releases.visitor import PASSWORD

# The server is told of a made-up network, so that no picture shows an address of the machine that took it.
_ADAPTERS = """
from types import SimpleNamespace as Thing

def get_adapters():
    return [Thing(ips=[Thing(ip="192.168.1.20")])]
"""


def take(camera):
    server = camera.server
    (server.folder / "ifaddr.py").write_text(_ADAPTERS)
    server.env["PYTHONPATH"] = str(server.folder)
    server.restart()

    page = camera.visitor((600, 720))
    page.goto(camera.first_run_link)
    page.get_by_label("Username").fill("pat")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    camera.save("first-account", page)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url("**/time-zone/")
    page.set_viewport_size({"width": 600, "height": 545})
    camera.save("first-time-zone", page)
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url("**/first-steps/")
    page.set_viewport_size({"width": 900, "height": 645})
    camera.save("first-steps", page)

    page.get_by_role("link", name="Let phones in").click()
    page.get_by_role("button", name="Let phones in").click()
    let_in = page.locator(".card", has_text="Phones are let in")
    let_in.wait_for(timeout=120_000)
    camera.save("phones-let-in", let_in)

    page.goto("/account/people/")
    page.get_by_role("button", name="Invite a secretary").click()
    page.get_by_label("Link to hand over").wait_for()
    page.set_viewport_size({"width": 600, "height": 620})
    camera.save("invitation-link", page)
