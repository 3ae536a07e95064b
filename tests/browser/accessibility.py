from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url}, {scheme}:\n{results.generate_report()}"
