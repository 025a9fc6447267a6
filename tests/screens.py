"""What every screen in a browser must satisfy."""

import os

import pytest

from tests.paths import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = """
const done = arguments[0];
axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
  done(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)),
);
"""
WIDTHS = [375, 1280]


def fits_the_width(browser):
    root = "document.documentElement"
    return browser.execute_script(f"return {root}.scrollWidth <= {root}.clientWidth")


def check_screen(browser):
    """It needs no sideways scrolling, and axe-core finds no fault in it, light or dark."""
    assert fits_the_width(browser)
    if not AXE.exists():
        assert not os.environ.get("REQUIRE_BROWSER"), "axe-core is missing: run make lint-js"
        pytest.skip("needs axe-core, which make lint-js installs")
    if not browser.execute_script("return 'axe' in window"):
        browser.execute_script(AXE.read_text("utf-8"))
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        if browser.name != "firefox":  # which cannot be told to, so it checks the light one twice
            browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        assert browser.execute_async_script(RUN_AXE) == []
