"""Nothing is cut off on a desktop, on a phone or on paper, and what must scroll shows it."""

import re

from notebooks import every_page
from pages import PHONE, resize, set_theme
from playwright.sync_api import expect

A4_WITHIN_MARGINS = 680

SCROLLING = """() => [...document.querySelectorAll("article.bd-article *")]
    .filter(e => e.scrollWidth > e.clientWidth && /auto|scroll/.test(getComputedStyle(e).overflowX))
    .map(e => ({
        code: e.matches("pre"),
        shows: e.tabIndex === 0 && getComputedStyle(e).boxShadow.includes("inset"),
        text: `${e.scrollWidth} in ${e.clientWidth}: ${e.textContent.trim().slice(0, 80)}`,
    }))"""
FORMULAS_STICKING_OUT = """() => [...document.querySelectorAll("article.bd-article math")]
    .filter(e => e.getBoundingClientRect().right
        > e.closest("p, li, dd, dt, td, th, div, section").getBoundingClientRect().right + 1)
    .map(e => e.parentElement.textContent)"""
STRANDED_PUNCTUATION = """() => [...document.querySelectorAll("article.bd-article span.math")]
    .filter(e => {
        if (!/^[.,;:]/.test(e.nextSibling?.data ?? "")) return false;
        const mark = new Range();
        mark.setStart(e.nextSibling, 0);
        mark.setEnd(e.nextSibling, 1);
        const formula = e.querySelector("math").getBoundingClientRect();
        return mark.getBoundingClientRect().left < formula.right - 1;
    })
    .map(e => e.textContent + e.nextSibling.data)"""
BROKEN_WORDS = """() => [...document.querySelectorAll(".bd-article table")].flatMap(table => {
    const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("math")) continue;
        for (const word of text.data.matchAll(/[\\w.]+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(r => r.top)).size > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""


def faults(page, code_may_scroll):
    boxes = page.evaluate(SCROLLING)
    return [
        *(box["text"] for box in boxes if not (code_may_scroll and box["code"] and box["shows"])),
        *page.evaluate(FORMULAS_STICKING_OUT),
        *page.evaluate(STRANDED_PUNCTUATION),
        *page.evaluate(BROKEN_WORDS),
    ]


def brightness(locator):
    colour = locator.evaluate("e => getComputedStyle(e).color")
    return max(map(int, re.findall(r"\d+", colour)[:3]))


@every_page
def test_all_but_code_fits_any_screen_and_all_fits_on_paper(page):
    set_theme(page, "dark")
    page.evaluate("document.fonts.ready.then(() => true)")
    found = {}
    # The scrollbar takes 15 pixels, so 375 also stands for a phone of 360, and 335 for one of 320.
    for width in (1280, 620, 375, 335):
        resize(page, width)
        found[width] = faults(page, code_may_scroll=True)
        assert page.locator(".math[tabindex], .math [tabindex='0']").count() == 0, found
    page.emulate_media(media="print")
    resize(page, A4_WITHIN_MARGINS)
    found["paper"] = faults(page, code_may_scroll=False) + page.locator("article pre").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    )
    assert {where: wrong for where, wrong in found.items() if wrong} == {}
    assert brightness(page.locator("article p").first) < 100


def test_tab_passes_over_formulas_which_screen_readers_still_get(visit):
    page = visit("03-medical-test")
    assert page.locator("span.math").count() == page.locator("span.math math").count() > 20
    expect(page.locator("span.math math").first).to_be_visible()
    page.locator(".book-links a").last.focus()
    for _ in range(25):
        page.keyboard.press("Tab")
        assert page.locator("span.math:focus-within").count() == 0


def test_on_a_phone_code_shows_where_it_goes_on_and_the_drawer_closes(visit):
    page = visit("03-medical-test", **PHONE)
    code = page.locator(".cell_input pre.more-right").first.element_handle()
    shadow = "e => getComputedStyle(e).boxShadow"
    at_start = code.evaluate(shadow)
    code.evaluate("e => e.scrollTo(e.scrollWidth, 0)")
    page.wait_for_function("e => e.matches('.more-left:not(.more-right)')", arg=code)
    assert code.evaluate(shadow) not in (at_start, "none")

    for section in ("A second test", "Summary"):
        page.locator(".bd-header-article .secondary-toggle").tap()
        page.locator("dialog[open]").get_by_role("link", name=section).tap()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("article h2", has_text=section)).to_be_in_viewport()


def test_back_to_top_keeps_to_the_empty_part_of_the_header(visit):
    page = visit("03-medical-test", **PHONE)
    # The theme shows it only while the reader scrolls back.
    page.add_style_tag(content="#pst-back-to-top { display: block !important }")
    button, header = page.locator("#pst-back-to-top"), page.locator(".bd-header-article")
    page.evaluate("scrollTo(0, 3000)")
    for width in (1000, 768, 375, 320):
        resize(page, width, 740)
        own, bar = button.bounding_box(), header.bounding_box()
        assert bar["y"] <= own["y"] and own["y"] + own["height"] <= bar["y"] + bar["height"]
        assert own["x"] > bar["x"]
        for other in header.locator("button:visible").all():
            box = other.bounding_box()
            assert box["x"] + box["width"] <= own["x"] or own["x"] + own["width"] <= box["x"]
    button.tap()
    page.wait_for_function("scrollY === 0")


def test_printing_from_the_dark_theme_is_dark_on_white_and_leaves_the_theme(visit):
    page = visit("11-naive-bayes", color_scheme="dark")
    page.evaluate(
        """addEventListener("beforeprint", () => {
            window.filters = [...document.querySelectorAll("figure img")]
                .map(picture => getComputedStyle(picture).filter);
        })"""
    )
    page.pdf(page_ranges="1")
    assert set(page.evaluate("filters")) == {"none"}
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
