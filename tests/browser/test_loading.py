"""A page is light, and no reader loses anything by that."""

import pytest
from pages import PHONE, WAITING_BLOCKS, WATCH_WIDTH, bytes_loaded, wait_for_fonts
from playwright.sync_api import expect

from giventhat.interactive import mathml

CHAPTER = "06-conjugate-priors"


def test_a_first_visit_loads_little_never_widens_and_still_has_its_icons(visit):
    page = visit(CHAPTER, script=WATCH_WIDTH, **PHONE)
    assert bytes_loaded(page) <= 2_500_000
    assert page.evaluate("widest") == 375
    expect(page.locator(".bd-header-article .primary-toggle svg.icon")).to_be_visible()
    assert page.locator(".fa-solid").count() == 0


def test_the_dark_theme_is_there_before_the_text_is(visit):
    script = """new MutationObserver(() => {
        if (document.body) window.firstTheme ??= document.documentElement.dataset.theme;
    }).observe(document, { childList: true, subtree: true })"""
    assert visit(CHAPTER, script=script, color_scheme="dark").evaluate("firstTheme") == "dark"


@pytest.mark.parametrize("anchor", ["summary", "practice-kilometres-of-pipe"])
def test_a_link_lands(visit, anchor):
    page = visit(f"chapters/{CHAPTER}.html#{anchor}", **PHONE)
    assert 0 <= page.locator(":target").bounding_box()["y"] <= 150


def test_a_reader_who_scrolls_on_from_a_link_is_not_pulled_back(visit):
    script = """addEventListener("DOMContentLoaded", () => setTimeout(() => {
        dispatchEvent(new WheelEvent("wheel"));
        document.querySelector("#exercises").scrollIntoView();
    }))"""
    page = visit(f"chapters/{CHAPTER}.html#summary", script=script)
    assert page.locator(":target").bounding_box()["y"] < -1000


def test_the_turns_leave_an_ordinary_page_which_keeps_its_place_on_reloading(visit):
    page = visit(CHAPTER)
    place = "[scrollY, document.body.scrollHeight]"
    assert page.locator(".laid-out").count() > 100
    assert page.locator("pre[tabindex='-1']").count() == 0  # as the theme's measuring leaves them
    page.locator("#summary").evaluate("section => section.scrollIntoView()")
    expect(page.locator("#pst-page-toc-nav a.active")).to_contain_text("Summary")
    before = page.evaluate(place)
    page.reload()
    wait_for_fonts(page)
    assert page.locator(".in-turns").count() == 0
    assert page.evaluate(place) == pytest.approx(before, abs=2)


def test_what_waits_for_its_turn_is_found_and_printed(visit):
    page = visit(CHAPTER, script="window.setTimeout = () => {}", wait=False)
    skipped = """all => all.filter(block => block.firstElementChild
        && !block.firstElementChild.checkVisibility({ contentVisibilityAuto: true })).length"""
    blocks = page.locator(WAITING_BLOCKS).filter(has=page.locator("math"))
    assert blocks.evaluate_all(skipped) > 50
    words = page.locator("#summary li").last.text_content()[:50]
    assert page.evaluate("words => find(words)", words)
    page.emulate_media(media="print")
    assert page.locator(".answer-box:visible").count() == page.locator(".answer-box").count() > 10
    styles = blocks.evaluate_all("all => all.map(x => getComputedStyle(x).contentVisibility)")
    assert set(styles) == {"visible"}


def test_formulas_need_no_script_and_so_never_widen_a_phone(visit):
    page = visit(CHAPTER, java_script_enabled=False, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    above, below = (x.bounding_box() for x in page.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"]


def test_brackets_have_their_sizes_and_an_exponent_clears_its_letter(visit):
    page = visit(CHAPTER)
    formula = mathml(r"( \big( \Big)^2 V^2 V_2")
    page.locator("article").evaluate("(e, x) => e.innerHTML = `<p>${x}</p>`", formula)
    plain, big, bigger = (x.bounding_box()["height"] for x in page.locator("mo").all())
    assert (big / plain, bigger / plain) == pytest.approx((1.2, 1.8), abs=0.12)  # as in TeX
    raised, lowered = (x.bounding_box()["width"] for x in page.locator("mi").all())
    assert raised > 1.2 * lowered


def test_printing_at_once_prints_every_figure(visit):
    page = visit(CHAPTER)
    assert page.locator("img[loading=lazy]").count() > 0
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("img[loading=lazy]").count() == 0
