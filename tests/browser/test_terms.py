"""Looking up a term: links from the appendices, the index and the Chinese names."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from notebooks import CHAPTERS, NUMBERED, markdown
from pages import BLOCK_STORAGE
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 740}}
GLOSSARY = re.findall(
    r"^\*\*(.+?)\*\* (.+?)\. ", (CHAPTERS / "glossary.md").read_text("utf-8"), re.MULTILINE
)


@cache
def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def landing(folder, address):
    file, _, anchor = address.partition("#")
    assert anchor, f"{address} opens a page at its top"
    return parsed(folder / file).find(id=anchor)


def defines(element, term):
    def singular(words):
        return words.casefold().replace("’", "'").removesuffix("s")

    return element.name == "strong" and singular(element.text) == singular(term)


def test_each_link_of_the_glossary_lands_on_its_term(site):
    entries = parsed(site / "chapters/glossary.html").select("article p:has(> strong)")
    assert len(entries) == len(GLOSSARY) > 200
    for entry in entries:
        assert defines(landing(site / "chapters", entry.a["href"]), entry.strong.text)


def test_each_trap_links_to_itself_in_its_chapter(site):
    traps = parsed(site / "chapters/traps.html").select(".trap")
    assert len(traps) == sum(markdown(path).count(":class: trap") for path in NUMBERED)
    for trap in traps:
        assert landing(site / "chapters", trap.select("a")[-1]["href"]).p.text == trap.p.text


def test_each_row_of_symbols_lands_beside_its_first_symbol(site):
    rows = parsed(site / "chapters/notation.html").select("#symbols tbody tr")
    assert len(rows) > 20
    for row in rows:
        place = landing(site / "chapters", row.a["href"])
        block = place.find_parent("p") or place
        near = [block, *block.find_next_siblings(limit=1)]
        formulas = " ".join(formula.text for part in near for formula in part.select("math"))
        symbol = next(x.text for x in row.math.select("mi, mo") if x.text not in ("X", "∼", "("))
        assert symbol in formulas, row.text


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize(
    ("name", "anchor"),
    [
        ("08-mixtures-and-em", "term-k-means"),
        ("07-map-and-regularization", "trap-each-mini-batch-is-a-bayesian-update"),
        ("04a-random-variables", "symbol-binom"),
    ],
)
def test_the_place_is_in_view_once_the_page_has_settled(visit, name, anchor, screen):
    page = visit(f"chapters/{name}.html#{anchor}", **screen)
    page.wait_for_function(
        """() => new Promise(done => {
            const top = () => document.querySelector(":target").getBoundingClientRect().top;
            const before = top();
            setTimeout(() => done(top() === before), 500);
        })"""
    )
    assert 50 < page.locator(f"#{anchor}").bounding_box()["y"] < 400


def test_the_index_has_abbreviations_and_other_names(site):
    index = {a.text: a["href"] for a in parsed(site / "genindex.html").select("table a")}
    for name, term in {
        "KL divergence": "Kullback–Leibler divergence",
        "EM": "expectation-maximization",
        "BIC": "Bayesian information criterion",
        "ELBO": "evidence lower bound",
        "MAP": "maximum a posteriori estimate",
        "NLL": "negative log-likelihood",
        "Transformer": "Transformer",
        "attention": "attention",
    }.items():
        assert defines(landing(site, index[name]), term)


def test_every_bold_term_has_a_chinese_name(site):
    names = [
        name
        for path in NUMBERED
        for name in parsed(site / f"chapters/{path.stem}.html").select("strong + .chinese-term")
    ]
    assert len(names) == len(GLOSSARY)


def test_the_chinese_names_are_switched_on_and_stay_on(visit, url_of):
    page = visit("02-bayes-rule")
    expect(page.get_by_text("(先验)")).to_be_hidden()
    page.get_by_role("switch", name="Chinese terms").press("Space")
    assert "prior (先验)" in page.locator("p:has(#term-prior)").inner_text()
    page.goto(url_of("03-medical-test"))
    expect(page.get_by_text("(灵敏度)")).to_be_visible()
    page.get_by_role("switch", name="Chinese terms").uncheck()
    page.reload()
    expect(page.get_by_text("(灵敏度)")).to_be_hidden()


def test_the_switch_works_with_storage_blocked(visit):
    page = visit("02-bayes-rule", script=BLOCK_STORAGE)
    page.get_by_role("switch", name="Chinese terms").check()
    expect(page.get_by_text("(先验)")).to_be_visible()
