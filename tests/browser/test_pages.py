"""Every page, for any reader on any screen."""

import re
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from notebooks import PAGES, every_notebook, every_page
from pages import PHONE, live_explorers, own_bytes, resize, set_theme
from playwright.sync_api import expect


@pytest.fixture
def phone(page):
    """Playwright can make a page a phone only as it opens it, but Chromium can at any time."""
    tools, screen = page.context.new_cdp_session(page), PHONE["viewport"]
    tools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    resize(page, **screen)
    metrics = {**screen, "deviceScaleFactor": 1, "mobile": True}
    tools.send("Emulation.setDeviceMetricsOverride", metrics)
    yield
    tools.detach()


def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


@every_page
def test_mathematics_renders(page):
    assert page.locator("article .math:not(:has(math)), merror").count() == 0
    assert page.evaluate(
        """[...document.querySelectorAll("math")].every(formula =>
            getComputedStyle(formula).fontFamily.startsWith('"Given That Math"'))"""
    )


@pytest.mark.slow
@every_page
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    set_theme(page, theme)
    list(live_explorers(page))
    # To preload, axe fetches imported style sheets from the wrong folder, which logs an error.
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, "article.bd-article", options).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious] == []


@every_page
@pytest.mark.usefixtures("phone")
def test_on_a_phone(page):
    assert page.evaluate("matchMedia('(pointer: coarse) and (width: 375px)').matches")
    list(live_explorers(page))
    sticking_out = page.evaluate(
        """() => [...document.querySelectorAll("article.bd-article *")]
            .filter(e => !e.parentElement.closest(
                ".math, pre, .pst-scrollable-table-container, math"))
            .filter(e => e.getBoundingClientRect().right > 375.5)
            .map(e => e.outerHTML.slice(0, 100) + e.textContent.slice(0, 60))"""
    )
    assert sticking_out == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    sizes = "all => all.map(e => e.getBoundingClientRect())"
    pictures = page.locator("figure.exhibit :is(img, .picture)").evaluate_all(sizes)
    assert [picture["width"] for picture in pictures if picture["width"] < 340] == []
    controls = "article form :is(button:enabled, select, [type=range], [type=text], .option)"
    controls += ":not(.copybtn)"  # the theme's, on a listing
    assert all(box["height"] >= 44 for box in page.locator(controls).evaluate_all(sizes))
    page.locator(".bd-header-article .primary-toggle").click()
    expect(page.get_by_role("link", name="The medical test").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.slow
@every_notebook
def test_with_scripts_off_the_stills_and_text_are_there(visit, path):
    page = visit(path.stem, java_script_enabled=False)
    for figure in page.locator("figure").all():
        expect(figure.locator("img")).to_be_visible()
        assert len(figure.locator("img").get_attribute("alt")) > 40
        assert len(figure.locator(".caption-text").text_content()) > 20
    for part in page.locator(".explorer-settings, .explorer-sentence, .solution p").all():
        assert part.is_visible()
    assert page.locator(".explorer-controls:visible").count() == 0


def test_a_solution_is_folded_and_opens_by_keyboard(visit):
    solution = visit("03-medical-test").locator(".solution").first
    expect(solution.get_by_text("P(fraud | alarm) = 0.0454")).to_be_hidden()
    solution.locator(".toggle-button").press("Enter")
    expect(solution.get_by_text("P(fraud | alarm) = 0.0454")).to_be_visible()


@pytest.mark.parametrize("name", ["search.html", "chapters/03-medical-test.html"])
def test_a_page_has_the_favicon(site, name):
    address = re.search(r'<link rel="icon" href="([^"]+)"', (site / name).read_text("utf-8"))[1]
    icon = ElementTree.parse((site / name).parent / address).getroot()
    assert icon.tag == "{http://www.w3.org/2000/svg}svg"


def test_no_internal_link_is_broken(site):
    pages = {file: parsed(file) for file in [*site.glob("*.html"), *site.glob("chapters/*.html")]}
    anchors = {file: {tag["id"] for tag in page.select("[id]")} for file, page in pages.items()}
    broken = []
    for file, page in pages.items():
        for tag in page.select("a[href], link[href], img[src], script[src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (file.parent / unquote(link.path)).resolve() if link.path else file
            lost = link.fragment and unquote(link.fragment) not in anchors.get(target, ())
            if not link.scheme and (lost or not target.exists()):
                broken.append((file.name, link.geturl()))
    assert len(pages) > len(PAGES) and broken == []


@every_notebook
def test_a_chapter_links_to_itself_on_binder(hosted_site, path):
    page = parsed(hosted_site / f"chapters/{path.stem}.html")
    links = [a["href"] for a in page.select(".book-links a")]
    binder = "https://mybinder.org/v2/gh/example/given-that/spring?urlpath=lab/tree/chapters/"
    assert binder + path.name in links
    assert "https://github.com/example/given-that/issues/new" in links
    assert f"../_sources/chapters/{path.name}" in links


@every_page
def test_a_page_is_light(site, path):
    assert own_bytes(site, path.stem) <= 1_500_000
