"""The review page. Its expected dates are worked out by hand from the waits that it states."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import pytest
from notebooks import ROOT
from pages import (
    BLOCK_STORAGE,
    answer,
    answer_to_the_dog,
    export,
    import_file,
    second_tab,
    storing,
    tool,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
CHAPTER, DOG = "chapters/03-medical-test", "practice-sniffer-dog"
COMMITS = "question-62d4b9ab"  # comes just after the count, which is all that the dog needs
START = datetime(2027, 3, 1, 12, tzinfo=UTC)
SAMPLE = ROOT / "tests" / "samples" / "progress-1-reviews.json"
FILL_IN = """(form, isRight) => {
    for (const part of form.querySelectorAll(".part")) {
        const { options, answer } = JSON.parse(part.dataset.key);
        const fields = part.querySelectorAll("input");
        const isWanted = ([, kind]) => (kind === "right") === isRight;
        if (options) fields[options.findIndex(isWanted)].checked = true;
        else fields[0].value = isRight ? answer : -987654;
    }
    form.requestSubmit();
}"""


def day(number):
    return START + timedelta(days=number)


def progress(pages):
    return json.dumps({"format": "given-that-progress", "version": 1, "pages": pages})


def worked_on(*ids, when=START):
    return {"answers": {id: {"typed": "1", "changed-at": when.timestamp() * 1000} for id in ids}}


def move_clock(page, when):
    """As if the reader came back to a tab that was left open."""
    page.clock.set_system_time(when)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.fixture
def review(visit):
    def review(when, work=None, from_folder=False, script="", timezone_id="UTC"):
        page = visit("review", from_folder, script, timezone_id=timezone_id)
        page.clock.set_system_time(when)
        work = work or progress({CHAPTER: worked_on(COMMITS)})
        expect(import_file(page, work.encode())).to_contain_text("has been added")
        return page

    return review


def due_in_sidebar(page):
    link = page.locator(".bd-sidebar-primary a.due")
    return int(re.search(r"\d+", link.inner_text())[0]) if link.is_visible() else 0


def box_in(page, part="#due"):
    (box := page.locator(f"{part} .answer-box")).wait_for()
    return box


def try_the_dog(page, is_right=True):
    box = box_in(page)
    answer(box, answer_to_the_dog(box) if is_right else "0.999")
    return page.locator("#due .source")


def marks(page, chapter="The medical test"):
    return page.locator("#map li", has_text=chapter).get_by_role("img").get_attribute("aria-label")


def test_a_new_reader_has_nothing_due_and_fetches_no_problem(visit):
    page = visit("review")
    expect(page.locator("#due")).to_contain_text("Nothing is due yet")
    assert due_in_sidebar(page) == 0 and marks(page) == "5 not reached"
    assert not page.evaluate("performance.getEntries().some(x => x.name.includes('/problems/'))")
    page.get_by_role("button", name="Start the test").click()
    expect(page.locator("#test")).to_contain_text("Choose at least one chapter.")


def test_work_in_a_chapter_brings_back_the_sections_so_far_on_the_next_day(visit):
    page = visit("03-medical-test", timezone_id="UTC")
    page.clock.set_system_time(START)
    answer(page.locator(".answer-box", has_text="Of 1,000 commits"), "18/116")
    assert due_in_sidebar(page) == 0
    in_chapter = page.locator(f"#{DOG}").evaluate(
        """drill => [drill, ...[...drill.querySelectorAll("script")]
            .map(x => new Range().createContextualFragment(x.text))]
            .map(x => x.querySelector(".wording").textContent)"""
    )
    move_clock(page, day(1))
    page.get_by_role("link", name="Review: 1 due").click()
    assert len(in_chapter) == 12 and box_in(page).locator(".wording").inner_text() not in in_chapter
    assert marks(page) == "1 fading, 4 not reached"


@pytest.mark.parametrize("from_folder", [False, True], ids=["served", "file"])
def test_a_problem_shows_its_title_only_once_answered_and_a_miss_stays_a_miss(review, from_folder):
    page = review(day(1), from_folder=from_folder)
    answer(box := box_in(page), "a third or so")
    assert not re.search("sniffer dog \\(|“|chapter|medical", page.locator("#due").inner_text())
    expect(try_the_dog(page, is_right=False)).to_contain_text("“The sniffer dog (easy)”")
    page.reload()
    expect(box.get_by_label("Your answer")).to_have_value("0.999")
    source = try_the_dog(page)
    expect(box.get_by_role("status")).to_contain_text("Right.")
    expect(source).to_contain_text("counts as a miss. It is next due tomorrow.")
    source.get_by_role("link").click()
    expect(page.get_by_role("heading", name="Count the people")).to_be_in_viewport()


def test_over_a_year_right_tries_lengthen_the_wait_and_a_miss_takes_it_back(review):
    page, wordings = review(START), set()
    # Waits of 1, 3, 7, 16, 35, 75, 150 and 150 days, then a miss, and 1 and 3 again.
    for number in [1, 4, 11, 27, 62, 137, 287, 437, 438, 441]:
        move_clock(page, day(number - 1))
        assert due_in_sidebar(page) == 0, number
        move_clock(page, day(number))
        assert due_in_sidebar(page) == 1 and marks(page).startswith("1 fading"), number
        wordings.add(box_in(page).locator(".wording").inner_text())
        expect(try_the_dog(page, is_right=number != 437)).to_contain_text("next due")
        assert marks(page).startswith("1 settling" if number in (1, 437, 438) else "1 solid")
    assert len(wordings) == 10


@pytest.mark.parametrize("help", ["Hint", "Worked solution"])
def test_an_answer_with_help_is_a_miss(review, help):
    page = review(day(1))
    box_in(page).get_by_text(help, exact=True).click()
    expect(page.locator("#due")).to_contain_text("comes back tomorrow")
    assert ("sniffer dog (" in page.locator("#due").inner_text()) == (help != "Hint")
    page.reload()
    expect(try_the_dog(page)).to_contain_text("counts as a miss")


def test_rounding_on_the_way_does_not_use_up_the_try(review):
    page = review(day(1))
    right = float(Fraction(answer_to_the_dog(box := box_in(page))))
    answer(box, f"{1.025 * right:.5f}")
    expect(box.get_by_role("status")).to_contain_text("Very close")
    expect(try_the_dog(page)).to_contain_text("Right at the first try")


def test_a_test_has_other_numbers_than_the_due_problem_and_leaves_its_draft(review):
    sittings = {"test": {"variant": "practice-beachcomber/0", "to-come": [DOG]}}
    work = {CHAPTER: worked_on(COMMITS), "chapters/review": {"sittings": sittings}}
    page = review(day(1), progress(work))
    (draft := box_in(page).get_by_label("Your answer")).fill("0.1")
    box_in(page, "#test").evaluate(FILL_IN, True)
    page.locator("#test").get_by_role("button", name="Next").click()
    expect(page.locator("#test")).to_contain_text("Problem 2 of 2")
    fraction = answer_to_the_dog(in_test := box_in(page, "#test"))
    assert fraction != answer_to_the_dog(box_in(page))
    answer(in_test, fraction)
    expect(page.locator("#test .source")).to_contain_text("in 3 days")
    expect(draft).to_have_value("0.1")


def test_an_import_counts_its_tries_and_lets_a_test_go_on(review):
    page = review(START)
    page.get_by_role("button", name="Start the test").click()
    expect(import_file(page, SAMPLE.read_bytes())).to_contain_text("It brought 5 tries")
    expect(page.locator("#test")).to_contain_text("Problem 1 of 10")


def test_what_is_due_comes_mixed_and_is_fetched_one_problem_at_a_time(review):
    page, fetched, order = review(day(1), progress({})), [], []
    chapters = page.evaluate("giventhat.chapters")
    pages = ["chapters/02-bayes-rule", CHAPTER]
    page.on("request", lambda file: "/problems/" in file.url and fetched.append(file.url))
    import_file(page, progress({x: worked_on(*chapters[x]["problems"]) for x in pages}).encode())
    box_in(page)
    for done in range(10):
        assert due_in_sidebar(page) == 10 - done
        box_in(page).evaluate(FILL_IN, True)
        order += re.findall(r"from chapter (\d)", page.locator("#due .source").inner_text())
        assert len(fetched) == done + 1
        page.locator("#due").get_by_role("button", name="Next").click()
    assert "".join(order) in ("2323232323", "3232323232")
    expect(page.locator("#due")).to_have_text(re.compile("comes back in 3 days"))


def test_a_test_has_ten_problems_outlasts_a_reload_and_says_what_to_reread(review):
    page, titles = review(START), []
    test = page.locator("#test")
    expect(test.get_by_label("The medical test")).to_be_checked()
    test.get_by_label("9. ").check()
    test.get_by_role("button", name="Start the test").click()
    for place in range(1, 11):
        expect(test).to_contain_text(f"Problem {place} of 10")
        is_dog = DOG in page.evaluate("giventhat.work.get('test').sittings.variant")
        box_in(page, "#test").evaluate(FILL_IN, not is_dog)
        titles += re.findall("“(.*)”", test.locator(".source").inner_text())
        if place == 4:
            page.reload()
        test.get_by_role("button", name="Next").click()
    assert len(set(titles)) == 10
    expect(test.locator(".result")).to_contain_text("9 of 10 were right")
    expect(test.locator(".result a")).to_have_text(["Count the people (chapter 3)"])


def test_cramming_does_not_lengthen_the_wait(review):
    tries = [f"{day(n):%F} {day(n).timestamp():.0f}000 right" for n in (1, 1.1, 2, 3)]
    page = review(day(3.1), progress({CHAPTER: {"reviews": {DOG: {"all": tries}}}}))
    expect(page.locator("#due")).to_contain_text("comes back tomorrow")


def test_a_clock_that_ran_ahead_puts_nothing_off(review):
    page = review(day(3650))
    expect(try_the_dog(page)).to_contain_text("in 3 days")
    move_clock(page, day(1))
    assert due_in_sidebar(page) == 1
    page.locator("#due").get_by_role("button", name="Next").click()
    expect(try_the_dog(page)).to_contain_text("Right at the first try")
    expect(page.locator("#due")).to_contain_text("comes back in 3 days")


def test_a_clock_that_fell_back_loses_nothing(review):
    page = review(day(1))
    try_the_dog(page)
    move_clock(page, day(-3650))
    move_clock(page, day(2))
    expect(page.locator("#due")).to_contain_text("comes back in 2 days")


@pytest.mark.parametrize(
    ("zone", "due_at"),
    [
        ("Asia/Shanghai", "2027-03-14T04:00+08:00"),
        ("Pacific/Kiritimati", "2027-03-14T04:00+14:00"),
        ("America/Los_Angeles", "2027-03-14T04:00-07:00"),  # the night that its clocks go forward
    ],
)
def test_a_problem_keeps_its_date_on_a_journey_and_falls_due_at_four(review, zone, due_at):
    # Half past midnight in Shanghai still belongs to the 11th.
    home = review(datetime.fromisoformat("2027-03-12T00:30+08:00"), timezone_id="Asia/Shanghai")
    expect(try_the_dog(home)).to_contain_text("in 3 days")
    due_at = datetime.fromisoformat(due_at)
    away = review(due_at - timedelta(minutes=5), export(home).decode(), timezone_id=zone)
    assert due_in_sidebar(away) == 0
    move_clock(away, due_at + timedelta(minutes=5))
    assert due_in_sidebar(away) == 1


def test_the_tries_of_two_browsers_are_joined_and_clear_forgets_them(review):
    laptop, phone = review(day(1)), review(day(4))
    try_the_dog(laptop)
    expect(try_the_dog(phone)).to_contain_text("in 3 days")
    for _ in range(2):
        import_file(phone, export(laptop))
        expect(phone.locator("#due")).to_contain_text("comes back in 7 days")
    phone.on("dialog", lambda question: question.accept())
    tool(phone, "Clear").click()
    assert marks(phone) == "5 not reached"


def test_two_tabs_show_one_problem_and_count_one_try(review):
    first = review(day(1))
    second = second_tab(first)
    try_the_dog(first, is_right=False)
    expect(second.locator("#due .source")).to_contain_text("counts as a miss")
    try_the_dog(second)
    [only] = json.loads(export(first))["pages"][CHAPTER]["reviews"][DOG]["all"]
    assert only.startswith("2027-03-02") and only.endswith("miss")


def test_it_works_from_an_imported_file_where_nothing_can_be_saved(review):
    page = review(day(1), script=BLOCK_STORAGE)
    expect(try_the_dog(page)).to_contain_text("in 3 days")
    assert DOG in json.loads(export(page))["pages"][CHAPTER]["reviews"]


def test_work_without_dates_from_the_release_is_due_at_once(visit):
    page = visit("review", script=storing(SAMPLE.with_name("progress-1.json").read_text("utf-8")))
    box_in(page)
    assert due_in_sidebar(page) == 1


def test_stored_tries_and_a_test_half_done_open_whole(review):
    page = review(day(5), SAMPLE.read_text("utf-8"))
    assert marks(page) == "1 solid, 1 settling, 1 fading, 2 not reached"
    expect(page.locator("#test")).to_contain_text("Problem 2 of 10")
    expect(box_in(page, "#test").get_by_label("Your answer").first).to_have_value("0.1")


def test_tries_that_make_no_sense_are_passed_over(review):
    tries = [7, None, "<b>", "2027-13-45 1 right", f"{date.max} 1e99 right"]
    sittings = {"test": {"variant": "gone/x", "judged": 3}, "due": {"variant": f"{DOG}/x"}}
    kinds = worked_on(COMMITS) | {"reviews": {DOG: {"all": tries}}}
    page = review(day(1), progress({CHAPTER: kinds, "chapters/review": {"sittings": sittings}}))
    expect(try_the_dog(page)).to_contain_text("in 3 days")
