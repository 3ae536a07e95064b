from axe_playwright_python.sync_playwright import Axe

_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def assert_accessible(page):
    """Pass axe in the dark and light schemes, which differ only in their colours."""
    for scheme, options in {"dark": {"runOnly": _COLOUR_RULES}, "light": {}}.items():
        page.emulate_media(color_scheme=scheme)
        # Keys stay dim for a moment after they are enabled.
        page.wait_for_function("() => !document.getAnimations().length")
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        assert not results.violations_count, f"{page.url}, {scheme}:\n{results.generate_report()}"
