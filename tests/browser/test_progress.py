"""The reader's work in the browser's storage."""

import json

import pytest
from notebooks import ROOT
from pages import (
    BLOCK_STORAGE,
    KEY,
    answer,
    export,
    import_file,
    live_explorers,
    score,
    storing,
    tool,
)
from playwright.sync_api import expect

CHAPTER = "03-medical-test"
SAMPLE = ROOT / "tests" / "samples" / "progress-1.json"


def sample():
    return json.loads(SAMPLE.read_text("utf-8"))


def stored(page, key=KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def commits_box(page):
    return page.locator(".answer-box", has_text="Of 1,000 commits")


def expect_the_samples_work(page):
    box = commits_box(page)
    expect(box.get_by_label("Your answer")).to_have_value("18/116")
    expect(box.get_by_role("status")).to_contain_text("Right.")
    expect(box.locator(".hints p")).to_have_count(1)
    expect(page.get_by_text("P(fraud | alarm) = 0.0454")).to_be_visible()
    # A prevalence of 2%: 198 true positives and 490 false ones.
    expect(next(live_explorers(page))).to_contain_text("28.8%")
    expect(score(page)).to_contain_text("1/")


@pytest.mark.parametrize("from_folder", [False, True], ids=["served", "file"])
def test_a_reload_keeps_answers_verdicts_hints_sliders_and_solutions(visit, from_folder):
    page = visit(CHAPTER, from_folder)
    choice = page.locator(".answer-box", has=page.get_by_role("radio")).first
    choice.get_by_label("Above the prevalence").check()
    answer(commits_box(page), "18/116")
    commits_box(page).get_by_role("button", name="Hint").click()
    page.locator(".solution .toggle-button").first.click()
    next(live_explorers(page)).get_by_label("Prevalence", exact=True).press("ArrowRight")
    page.reload()
    expect_the_samples_work(page)
    expect(choice.get_by_label("Above the prevalence")).to_be_checked()
    expect(choice.get_by_role("status")).to_be_empty()  # it was never checked


def test_version_1_opens_whole(visit):
    expect_the_samples_work(visit(CHAPTER, script=storing(SAMPLE.read_text("utf-8"))))


def test_a_changed_question_loses_its_verdict_and_keeps_what_was_typed(visit):
    work = sample()
    work["pages"][f"chapters/{CHAPTER}"]["answers"]["question-62d4b9ab"]["question"] = "another"
    page = visit(CHAPTER, script=storing(json.dumps(work)))
    expect(commits_box(page).get_by_label("Your answer")).to_have_value("18/116")
    expect(commits_box(page).get_by_role("status")).to_be_empty()
    expect(score(page)).to_have_count(0)


def test_another_book_on_the_host_is_left_alone(visit):
    other, text = "given-that:/other/", SAMPLE.read_text("utf-8")
    page = visit(CHAPTER, script=storing(text, other))
    expect(commits_box(page).get_by_label("Your answer")).to_be_empty()
    answer(commits_box(page), "0.5")
    assert stored(page, other) == text and "0.5" in stored(page)


def test_the_front_page_starts_and_continues(visit, url_of):
    page = visit("index")
    expect(page.get_by_role("link", name="Continue where")).to_be_hidden()
    page.get_by_role("link", name="Start with chapter 1").click()
    assert page.url.endswith("01-conditional-probability.html")
    page.goto(url_of(CHAPTER))
    page.locator("#a-second-test").evaluate("s => s.scrollIntoView()")
    page.wait_for_function("key => localStorage.getItem(key)?.includes('a-second-test')", arg=KEY)
    page.goto(url_of("index"))
    page.get_by_role("link", name="Continue where you left off: 3. The medical test").click()
    assert page.url.endswith(f"{CHAPTER}.html#a-second-test")


def test_export_clear_and_import(visit):
    page = visit("index", script=storing(SAMPLE.read_text("utf-8")))
    exported, whole = export(page), sample()
    solved = {"question-62d4b9ab": {"question": "1126ea21", "typed": "18/116"}}
    whole["pages"][f"chapters/{CHAPTER}"]["solved"] = solved
    assert json.loads(exported) == whole
    page.once("dialog", lambda question: question.accept())
    tool(page, "Clear").click()
    expect(score(page)).to_have_count(0)
    as_notepad_saves_it = b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n")
    expect(import_file(page, as_notepad_saves_it)).to_contain_text("has been added")
    assert json.loads(stored(page)) == whole


def test_an_import_adds_to_the_work_and_takes_no_right_answer_away(visit):
    page, other = visit("index", script=storing(SAMPLE.read_text("utf-8"))), sample()
    answers = other["pages"][f"chapters/{CHAPTER}"]["answers"]
    answers["question-62d4b9ab"] |= {"typed": "0.9", "verdict": "mistake"}
    answers["question-new"] = {"typed": "<b>1"}
    expect(import_file(page, json.dumps(other).encode())).to_contain_text("has been added")
    merged = json.loads(stored(page))["pages"][f"chapters/{CHAPTER}"]["answers"]
    assert [item["typed"] for item in merged.values()] == ["18/116", "<b>1"]


def test_an_import_shows_on_the_page_and_says_what_it_did(visit):
    page = visit(CHAPTER)
    expect(import_file(page, SAMPLE.read_bytes())).to_contain_text("1 answer that you did not have")
    expect_the_samples_work(page)
    expect(import_file(page, SAMPLE.read_bytes())).to_contain_text("all here already")


def test_a_solved_box_stays_solved_and_its_verdict_is_for_the_right_answer_alone(visit):
    page = visit(CHAPTER, script=storing(SAMPLE.read_text("utf-8")))
    field, reply = commits_box(page).get_by_role("textbox"), commits_box(page).get_by_role("status")
    field.press("End")
    field.press("Space")
    page.reload()
    expect(field).to_have_value("18/116 ")
    expect(reply).to_be_empty()
    expect(score(page)).to_contain_text("1/")
    field.press("End")
    field.press("Backspace")
    expect(reply).to_contain_text("Right.")


def test_the_browser_is_asked_to_keep_the_storage_once_there_is_work(visit):
    page = visit(CHAPTER, script="asked = 0; navigator.storage.persist = async () => ++asked")
    page.locator("#a-second-test").evaluate("s => s.scrollIntoView()")
    page.wait_for_function("key => localStorage.getItem(key)", arg=KEY)
    assert page.evaluate("asked") == 0
    answer(commits_box(page), "18/116")
    assert page.evaluate("asked") == 1


def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_lost(visit):
    text = SAMPLE.read_text("utf-8")
    page = visit("index", script=storing(text))
    for content, cause in [
        (text[:100], "cut short"),
        ('{"cells": []}', "not a progress file"),
        (json.dumps(sample() | {"version": 2}), "newer edition"),
        (json.dumps(sample() | {"pages": {"a": {"answers": {"b": None}}}}), "damaged"),
        (" " * 2_000_001, "over 2 MB"),
    ]:
        expect(import_file(page, content.encode())).to_contain_text(cause)
    assert stored(page) == text


FULL = """const put = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
    if (key.startsWith("given-that")) throw new DOMException("", "QuotaExceededError");
    put.call(this, key, value);
}"""
NEWER = json.dumps({"format": "given-that-progress", "version": 2})


@pytest.mark.parametrize(
    "script", [BLOCK_STORAGE, FULL, storing(NEWER)], ids=["blocked", "full", "newer"]
)
def test_without_storage_the_page_works_says_so_and_still_exports(visit, script):
    page = visit(CHAPTER, script=script)
    answer(commits_box(page), "18/116")
    expect(commits_box(page).get_by_role("status")).to_contain_text("Right.")
    expect(page.locator(".work-notice")).to_contain_text("cannot save your work")
    assert b"18/116" in export(page)
    if script != BLOCK_STORAGE:
        assert stored(page) == (None if script == FULL else NEWER)


def test_damaged_storage_is_set_aside(visit):
    page = visit(CHAPTER, script=storing('{"format": "given-th'))
    expect(page.locator(".work-notice")).to_contain_text("damaged")
    answer(commits_box(page), "18/116")
    assert stored(page, f"{KEY}:damaged") == '{"format": "given-th' and "18/116" in stored(page)
