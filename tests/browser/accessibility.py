from axe_playwright_python.base import AXE_SCRIPT, AxeResults

_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Only its violations are brought back, as the rest of a result is most of its size.
_RUN = "async (options) => ({ violations: (await axe.run(options)).violations })"


def assert_accessible(page):
    """Pass axe in the dark and light schemes, which differ only in their colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme, options in {"dark": {"runOnly": _COLOUR_RULES}, "light": {}}.items():
        page.emulate_media(color_scheme=scheme)
        # Keys stay dim for a moment after they are enabled.
        page.wait_for_function("() => !document.getAnimations().length")
        results = AxeResults(page.evaluate(_RUN, {"resultTypes": ["violations"], **options}))
        assert not results.violations_count, f"{page.url}, {scheme}:\n{results.generate_report()}"
