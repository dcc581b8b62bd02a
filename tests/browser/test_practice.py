"""The problems for practice, on the page."""

import html
import re

from notebooks import BOOK
from pages import answer, answer_to_the_dog, score
from playwright.sync_api import expect

from giventhat.teaching._bank import offers_of

CHAPTER = "03-medical-test"


def test_a_dozen_sets_of_numbers_each_have_their_own_key_and_solution(visit):
    box, seen = visit(CHAPTER).locator("#practice-sniffer-dog"), []
    for _ in range(13):
        seen.append(fraction := answer_to_the_dog(box))
        expect(box.get_by_role("status")).to_be_empty()
        answer(box, fraction)
        expect(box.get_by_role("status")).to_contain_text("Right.")
        found, all_alarms = map(int, fraction.split("/"))
        worked = "".join(box.locator(".worked").text_content().split())
        assert f"={found:,}/({found:,}+{all_alarms - found:,})" in worked
        box.get_by_role("button", name="New numbers").click()
    assert len(set(seen)) == 12 and seen[0] == seen[-1]


def test_a_problem_counts_unless_its_solution_was_opened_and_then_stays_solved(visit):
    page = visit(CHAPTER)
    box = page.locator("#practice-sniffer-dog")
    box.get_by_text("Worked solution").click()
    page.wait_for_function("giventhat.work.get('practice-sniffer-dog').opened")
    page.reload()
    answer(box, answer_to_the_dog(box))
    expect(box.get_by_role("status")).to_contain_text("For it to count")
    expect(score(page)).to_have_count(0)
    box.get_by_role("button", name="New numbers").click()
    answer(box, answer_to_the_dog(box))
    expect(score(page)).to_contain_text("1/")
    box.get_by_role("button", name="New numbers").click()
    box.get_by_role("button", name="Hint").click()
    answer(box, "0.999")
    before = box.inner_text()
    page.reload()
    assert box.inner_text() == before and "3 of 12 · solved" in before
    expect(box.get_by_label("Your answer")).to_have_value("0.999")
    expect(score(page)).to_contain_text("1/")


def test_numbers_whose_solution_was_opened_do_not_count_when_they_come_round_again(visit):
    page = visit(CHAPTER)
    box = page.locator("#practice-sniffer-dog")
    for opened, reply in [(1, "For it to count"), (12, "opened all its solutions")]:
        for turn in range(12):
            if turn < opened:
                box.get_by_text("Worked solution").click()
            box.get_by_role("button", name="New numbers").click()
        page.reload()
        answer(box, answer_to_the_dog(box))
        expect(box.get_by_role("status")).to_contain_text(reply)
        expect(score(page)).to_have_count(0)


def test_a_table_changes_with_the_numbers(visit):
    box = visit(CHAPTER).locator("#practice-weld-inspections")
    box.get_by_role("button", name="New numbers").click()
    rate, hit, false, dye_hit, dye_false = map(int, re.findall(r"(\d+)%", box.inner_text()))
    cracked, sound = rate * hit * (100 - dye_hit), (100 - rate) * false * (100 - dye_false)
    answer(box, f"{cracked}/{cracked + sound}")
    expect(box.get_by_role("status")).to_contain_text("Right.")


def test_each_of_two_parts_has_its_own_verdict_and_both_make_it_solved(visit):
    page = visit(CHAPTER)
    box = page.locator("#practice-beachcomber")
    rate, hit, false = map(int, re.findall(r"(\d+)%", box.inner_text()))
    beeps, first, second = rate * hit + (100 - rate) * false, *box.locator(".part").all()
    answer(first, f"{beeps}/10000")
    answer(second, f"{100 - hit}%")
    page.reload()
    expect(first.get_by_role("status")).to_have_text("Right.")
    expect(second.get_by_role("status")).to_contain_text("the other way round")
    expect(second.get_by_role("status").locator("math")).to_be_visible()
    expect(score(page)).to_have_count(0)
    answer(second, f"{rate * (100 - hit)}/{10_000 - beeps}")
    expect(score(page)).to_contain_text("1/")


def test_a_choice_has_new_numbers_and_keeps_what_was_picked(visit):
    page = visit(CHAPTER)
    box = page.locator("#practice-one-improvement")
    box.get_by_role("button", name="New numbers").click()
    rate, hit, false = map(int, re.findall(r"(\d+)%", box.locator("legend").inner_text()))

    def odds_after(option):
        [new] = map(int, re.findall(r"(\d+)%", words := option.inner_text()))
        r, h = new if "line" in words else rate, new if "the faulty" in words else hit
        return r / (100 - r) * h / (new if "good" in words else false)

    worst, _, best = sorted(box.locator(".option").all(), key=odds_after)
    for option, reply in [(worst, "Another does more."), (best, "Right.")]:
        option.click()
        box.get_by_role("button", name="Check").click()
        page.reload()
        expect(box.get_by_role("status")).to_contain_text(reply)
    expect(score(page)).to_contain_text("1/")


def test_numbers_that_version_1_of_progress_named_by_their_words_are_found_again(visit):
    page = visit(CHAPTER)
    saved = {"variant": "e721dc9a", "typed": "0.123", "opened": True}  # the released page's third
    page.evaluate("x => giventhat.work.update('answers', 'practice-sniffer-dog', x)", saved)
    page.reload()
    box = page.locator("#practice-sniffer-dog")
    expect(box).to_contain_text("3 of 12")
    expect(box.get_by_label("Your answer")).to_have_value("0.123")
    answer(box, answer_to_the_dog(box))
    expect(box.get_by_role("status")).to_contain_text("For it to count")


def test_only_the_problems_for_practice_are_on_the_site(site):
    files = [file for file in site.rglob("*") if file.suffix in (".html", ".ipynb", ".js", ".md")]
    everything = html.unescape("".join(file.read_text("utf-8") for file in files))
    for chapter in BOOK.chapters:
        for problem, _, kind in offers_of(chapter):
            on_site = kind == "practice"
            words = max(re.split(r"[^a-zA-Z ,]", problem.draw(0).wording), key=len)
            assert (f'id="practice-{problem.name}"' in everything) == on_site
            assert (words in everything) == on_site or (not on_site and len(words) < 60)
