"""Present, links to an explorer's settings, and the explorers made for a classroom."""

import re

import pytest
from notebooks import code_cells, every_chapter, exhibits, plain_text
from pages import live_explorers, resize
from playwright.sync_api import expect

from giventhat.publishing.runs import SOLUTION, tags

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SLIDE_FACTS = """slide => {
    const overflows = e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
    const box = selector => slide.querySelector(selector)?.getBoundingClientRect();
    const picture = box("img, .picture"), controls = box(".explorer-controls");
    return {
        fits: ![slide, ...slide.querySelectorAll("div.math")].some(overflows),
        type: parseFloat(getComputedStyle(slide).fontSize),
        picture: picture?.height,
        beside: controls && controls.right <= picture.left,
        question: !!box(".answer-box"),
    };
}"""


def present(page):
    page.get_by_role("button", name="Present").click()
    slide = page.locator(".presentation .slide")
    slide.wait_for()
    return slide


def go_to(page, slide, selector):
    for _ in range(60):
        if slide.locator(selector).count():
            return
        page.keyboard.press("ArrowRight")
    pytest.fail(f"no slide has {selector}")


@every_chapter
def test_every_slide_fits_a_small_projector_with_and_without_its_answer(page, path):
    resize(page, **PROJECTOR["viewport"])
    # A window that has filled the screen is slow to come back, and other tests resize this one.
    page.evaluate("delete Element.prototype.requestFullscreen")
    slide, reveal, seen = present(page), page.get_by_role("button", name="Show the answer"), []
    assert slide.inner_text().strip().endswith("?")
    for number in range(int(page.locator(".presentation .bar span").inner_text().split()[-1])):
        if slide.locator(".explorer").count():
            slide.locator(".picture").wait_for()
        seen.append(slide.evaluate(SLIDE_FACTS))
        states = [seen[-1]]
        if reveal.is_visible():
            page.evaluate("document.querySelector('.reveal').click()")
            states.append(slide.evaluate(SLIDE_FACTS))
        for facts in states:
            assert facts["fits"] and facts["type"] >= 17, (number + 1, facts)
            assert (facts["picture"] or 360) >= 360 and facts["beside"] is not False, number + 1
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Close").click()
    cells = [cell for cell in code_cells(path) if SOLUTION not in tags(cell)]
    pictures = sum(len(exhibits(cell, "figure", "explorer")) for cell in cells)
    assert sum(bool(facts["picture"]) for facts in seen) == pictures
    assert sum(f["question"] for f in seen) == "".join(map(plain_text, cells)).count("Quick check:")


def test_slides_fill_the_screen_hide_answers_and_give_the_page_back(visit):
    page = visit("03-medical-test", **PROJECTOR)
    page.get_by_label("Your answer").first.fill("1/6")
    page.keyboard.press("Enter")
    slide = present(page)
    page.wait_for_function("document.fullscreenElement")
    go_to(page, slide, ".answer-box")
    expect(slide.get_by_label("Your answer")).to_be_empty()
    expect(slide.get_by_role("status")).to_be_empty()
    page.get_by_role("button", name="Show the answer").click()
    expect(slide.get_by_label("Your answer")).to_have_value("0.1667")

    go_to(page, slide, ".explorer")
    expect(slide).to_contain_text("Which would do more to raise")
    expect(slide).not_to_contain_text("50.0%")
    slide.get_by_label("Prevalence", exact=True).press("ArrowRight")
    expect(slide).to_contain_text("28.8%")
    page.get_by_role("button", name="Show the answer").click()
    expect(slide).to_contain_text("50.0%")

    page.get_by_role("button", name="Close").click()
    expect(page.get_by_label("Your answer").first).to_have_value("1/6")


def test_a_slides_explorer_starts_afresh_and_leaves_the_pages_alone(visit):
    page = visit("03-medical-test", **PROJECTOR)
    on_page = next(live_explorers(page))
    on_page.get_by_label("Prevalence", exact=True).press("ArrowRight")
    slide = present(page)
    go_to(page, slide, ".explorer")
    for _ in range(2):
        expect(slide.locator(".explorer-sentence")).to_contain_text("16.7%")
        slide.get_by_label("Prevalence", exact=True).press("End")
        expect(slide.locator(".explorer-sentence")).not_to_contain_text("16.7%")
        page.keyboard.press("PageDown")
        page.keyboard.press("PageUp")
    page.keyboard.press("Escape")
    expect(on_page).to_contain_text("28.8%")


def test_space_advances_enter_answers_and_escape_closes_from_any_control(visit):
    page = visit("03-medical-test", **PROJECTOR)
    page.evaluate("delete Element.prototype.requestFullscreen")
    slide, place = present(page), page.locator(".presentation .bar span")
    for key, number in [("Space", 2), ("Space", 3), ("Shift+Space", 2)]:
        page.keyboard.press(key)
        expect(place).to_have_text(re.compile(f"^{number} /"))
    page.get_by_role("button", name="Previous slide").click()
    page.keyboard.press("Space")
    expect(place).to_have_text(re.compile("^2 /"))
    for control in ["input[type=text]", "input[type=range]"]:
        go_to(page, slide, control)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Show the answer")).to_be_hidden()
        slide.locator(control).first.press("Escape")
        expect(slide).to_be_hidden()
        present(page)


def test_enter_judges_the_classs_vote_before_it_shows_the_answer(visit):
    page = visit("03-medical-test", **PROJECTOR)
    slide = present(page)
    go_to(page, slide, "[type=radio]")
    (vote := slide.get_by_role("radio").last).click()
    for is_right in (False, True):
        page.keyboard.press("Enter")
        assert slide.get_by_role("status").inner_text().startswith("Right.") == is_right
        expect(vote).to_be_checked(checked=not is_right)
    vote.click()
    page.keyboard.press("ArrowRight")
    expect(vote).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present")).to_be_focused()


@every_chapter
def test_each_explorer_has_a_prediction_and_a_lesson_of_its_own(page, path):
    neighbours = page.locator("section > :not(section):has(.explorer)").evaluate_all(
        """cells => cells.map(cell => [cell.previousElementSibling, cell.nextElementSibling]
            .map(part => part?.matches("p") ? part.textContent : ""))"""
    )
    paragraphs = [paragraph for pair in neighbours for paragraph in pair]
    assert all(paragraphs) and len(set(paragraphs)) == len(paragraphs) > 0
    assert [prediction for prediction, _ in neighbours if "?" not in prediction] == []


@pytest.mark.parametrize("from_folder", [False, True], ids=["served", "file"])
def test_a_link_keeps_an_explorers_settings(visit, from_folder):
    explorer = next(live_explorers(visit("03-medical-test", from_folder)))
    explorer.get_by_label("Prevalence", exact=True).press("ArrowRight")
    link = explorer.get_by_role("link", name="Link to these settings").evaluate("a => a.href")
    assert link.endswith("#explorer-screening")
    elsewhere = visit(link[link.index("chapters/") :], from_folder)
    expect(elsewhere.locator("#explorer-screening")).to_contain_text("28.8%")
    expect(elsewhere.locator("#explorer-screening")).to_be_in_viewport()


def test_a_link_with_a_value_that_is_gone_keeps_the_others(visit):
    query = "screening.prevalence=2%25&screening.sensitivity=<b>"
    page = visit(f"chapters/03-medical-test.html?{query}#explorer-screening")
    expect(page.locator("#explorer-screening")).to_contain_text("28.8%")


def test_a_real_coin_can_be_flipped_into_the_explorer(visit):
    page = visit("05-beta-updating")
    coin = next(live_explorers(page))
    for key in ("Tails", "Heads", "Tails", "Tails", "Undo"):
        coin.get_by_role("button", name=key).click()
    for _ in range(2):
        expect(coin.get_by_label("Your own coin", exact=True)).to_have_value("THT")
        expect(coin).to_contain_text("Flip 3 is tails")
        expect(coin).to_contain_text("Beta(2, 3)")
        expect(coin.get_by_role("slider", name="The book's flips")).to_be_disabled()
        expect(coin).not_to_contain_text("Flips seen")
        page.reload()
        coin = next(live_explorers(page))
    coin.get_by_role("button", name="Reset").click()
    expect(coin).to_contain_text("Flip 5 is heads")


def test_play_stops_at_the_sentences_last_token(visit):
    page = visit("chapters/12-language-models.html#explorer-surprise")
    explorer = page.locator("#explorer-surprise")
    explorer.locator(".picture").wait_for()
    explorer.get_by_label("Token", exact=True).fill("2")
    explorer.get_by_role("button", name="Play").click()
    expect(explorer.get_by_role("button", name="Play")).to_be_visible(timeout=30_000)
    expect(explorer.locator(".value")).to_have_text("5")
    expect(explorer).to_contain_text("Token 5 of 5")
    explorer.get_by_label("Sentence", exact=True).select_option("Red fox, blue owl")
    explorer.get_by_label("Token", exact=True).press("End")
    expect(explorer).to_contain_text("Token 12 of 12")
