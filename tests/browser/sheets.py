from playwright.sync_api import expect

WITH_WORKER = {"service_workers": "allow"}


def start_game(page, *names, url="/"):
    page.goto(url)
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Bowler {number}", exact=True).fill(name)
    page.get_by_role("button", name="Start game").click()
    page.wait_for_url("**/games/*/")
    return page


def shared_link(page, label):
    sheet = page.url
    page.get_by_role("link", name="Share").click()
    link = page.get_by_role("textbox", name=label).input_value()
    page.goto(sheet)
    return link


def expect_scores(page, *scores):
    expect(page.locator(".line .score")).to_have_text([str(score) for score in scores], timeout=40_000)


def wait_until_sent(page):
    is_sent = "() => !Object.keys(localStorage).some((key) => key.endsWith('/entries/'))"
    page.wait_for_function(is_sent, timeout=90_000)


def wait_until_kept(page):
    """Until a reload with no network would show the page as it stands."""
    page.evaluate(
        """async () => {
          const files = [...document.querySelectorAll("script[src], img, link[rel=stylesheet]")];
          const isKept = async () => {
            const copy = await (await caches.match(location.origin + location.pathname))?.text();
            const kept = await Promise.all(files.map((each) => caches.match(each.src ?? each.href)));
            const { revision } = document.getElementById("live").dataset;
            return navigator.serviceWorker.controller && copy?.includes(revision) && kept.every(Boolean);
          };
          for (let tries = 0; !(await isKept()); tries += 1) {
            if (tries > 300) throw new Error("The page was not kept.");
            await new Promise((resolve) => setTimeout(resolve, 50));
          }
        }"""
    )


def go_offline(page):
    page.context.set_offline(True)
    expect(page.locator("#contact")).to_be_visible()
    return page
