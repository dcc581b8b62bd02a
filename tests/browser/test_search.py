"""The search page: what comes first, and how it is shown."""

import re
import tomllib
from urllib.parse import quote

import pytest
from notebooks import ROOT
from pages import BLOCK_STORAGE, DESKTOP, PHONE
from playwright.sync_api import expect

from giventhat.publishing.document import glossary

QUERIES = tomllib.loads((ROOT / "tests/samples/queries.toml").read_text("utf-8"))
FIRST_LINKS = """queries => queries.map(query => {
    const field = document.querySelector(".bd-search-container input");
    history.pushState = () => {}; // a browser takes only so many in a few seconds
    field.value = query;
    field.form.requestSubmit();
    return document.querySelector("#search-results a")?.getAttribute("href");
})"""
SECTION_TAGS = re.compile(r"<section[^>]*>.*?<h\d>(.*?)<a class=\"headerlink|</section>", re.DOTALL)


@pytest.fixture(scope="module")
def search(watched):
    """One visit for all the queries, from a folder and with storage blocked."""
    trouble = []
    with watched(trouble, "search.html", from_folder=True, script=BLOCK_STORAGE) as page:
        yield page
    assert trouble == []


def results_for(page, query):
    page.evaluate(FIRST_LINKS, [query])
    return page.locator("#search-results")


def places_of(site, address):
    """The headings that a link lands under, as `queries.toml` writes them."""
    file, anchor = address.split("#")
    source, headings = (site / file).read_text("utf-8"), []
    landing = source.index(f' id="{anchor}"')
    # Parsing every chapter would take far longer than all the searches.
    for tag in SECTION_TAGS.finditer(source):
        if tag.start() > landing:
            break
        headings = [*headings, tag[1]] if tag[1] else headings[:-1]
    number = file.removeprefix("chapters/").partition("-")[0]
    titles = (re.sub(r"<span.*?</span>", "", heading) for heading in headings[1:] or headings)
    return {f"{number} {title}".replace("’", "'") for title in titles}


def misses(search, site, queries):
    found = dict(zip(queries, search.evaluate(FIRST_LINKS, list(queries)), strict=True))
    return {
        query: address
        for query, address in found.items()
        if not address or places_of(site, address).isdisjoint(queries[query])
    }


def test_the_first_result_is_right_for_nine_queries_in_ten(search, site):
    missed = misses(search, site, QUERIES["tuned"])
    assert len(QUERIES["tuned"]) == 60 and len(missed) <= 6, missed


def test_and_for_three_in_four_of_those_that_it_was_not_tuned_on(search, site):
    missed = misses(search, site, QUERIES["held_out"])
    assert len(QUERIES["held_out"]) == 20 and len(missed) <= 5, missed


def test_every_name_of_every_term_finds_its_definition_first(search):
    wanted = {
        name: f"chapters/{term.file.removesuffix('.ipynb')}.html#{term.anchor}"
        for term in glossary.read(ROOT)
        for name in (term.name, *term.other_names, *term.chinese)
    }
    assert len(wanted) > 500
    found = search.evaluate(
        """names => names.map(name => {
            const [{ place, term }] = giventhat.search(name).results;
            return [name, `${place.page.address}#${term?.anchor}`];
        })""",
        list(wanted),
    )
    assert dict(found) == wanted


def test_every_place_that_a_result_can_link_to_exists(search, site):
    anchors = search.evaluate(
        "giventhat.pages.map(page => [page.address, page.places.map(place => place.anchor)])"
    )
    assert len(anchors) > 20
    for address, wanted in anchors:
        present = re.findall(r' id="([^"]+)"', (site / address).read_text("utf-8"))
        assert set(wanted) <= set(present), address


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("KL散度", "09-entropy.html#term-kullback-leibler-divergence"),
        ("kullback-leibler", "09-entropy.html#term-kullback-leibler-divergence"),
        ("贝叶斯定理", "02-bayes-rule.html#term-bayes-rule"),
        ("Bayes' rule", "02-bayes-rule.html#term-bayes-rule"),
        ("bayes’s theorem", "02-bayes-rule.html#term-bayes-rule"),
        ("naïve Bayes", "11-naive-bayes.html#term-naive-bayes"),
        ("k-means", "08-mixtures-and-em.html#term-k-means"),
        ("E step", "08-mixtures-and-em.html#term-e-step"),
        ("Priors", "02-bayes-rule.html#term-prior"),
        ("logsumexp", "11-naive-bayes.html#term-log-sum-exp"),
        ("ＥＬＢＯ", "08-mixtures-and-em.html#term-evidence-lower-bound"),
        ("辛普森", "04-independence.html#term-simpsons-paradox"),
        ("top-k sampling", "12-language-models.html#term-top-k-sampling"),
        ("learning rate", "07-map-and-regularization.html#term-learning-rate"),
        ("R-hat", "15-sampling.html#term-r-hat"),
        ("朴素贝叶斯分类器", "11-naive-bayes.html#term-naive-bayes"),
        ("交叉熵损失", "09-entropy.html#term-cross-entropy"),
        ("什么是熵", "09-entropy.html#term-entropy"),
        ("read_table", "reference.html#giventhat.datasets.read_table"),
        ("Beta.update", "reference.html#giventhat.Beta.update"),
        ("giventhat.Pmf", "reference.html#giventhat.Pmf"),
    ],
)
def test_a_term_or_a_name_in_the_package_as_people_type_it(search, typed, target):
    assert search.evaluate(FIRST_LINKS, [typed]) == [f"chapters/{target}"]


@pytest.mark.parametrize(
    ("typed", "chapter"), [("注意力机制", "18. The Transformer"), ("KL散度", "13. Priors in large")]
)
def test_a_terms_uses_in_later_chapters_follow_its_definition(search, typed, chapter):
    expect(results_for(search, typed)).to_contain_text(chapter)


def test_a_word_is_not_found_inside_another(search):
    marked = results_for(search, "hat").locator("mark").all_inner_texts()
    assert marked and all(re.search(r"(?<![a-z])hat", word) for word in marked)
    expect(results_for(search, "venthat")).to_contain_text("did not match")


@pytest.mark.parametrize("typed", ["chain rule", "theta"])
def test_results_show_formulas_and_no_tex(search, typed):
    results = results_for(search, typed)
    assert results.locator("math").count() > 0
    assert results.locator(".context").count() > 5
    assert not re.search(r"[\\$]", results.inner_text())


def test_an_excerpt_shows_the_rarer_word(search):
    excerpts = results_for(search, "np.cumsum").locator(".context").all_inner_texts()
    assert len(excerpts) > 1 and all("cumsum" in excerpt for excerpt in excerpts[:2])


def test_a_respelled_word_is_owned_up_to(search):
    expect(results_for(search, "entrpoy")).to_contain_text("“entrpoy” as “entropy”")


def test_a_solution_finds_its_exercise_and_is_not_given_away(search):
    first = results_for(search, "Monty Hall").locator("li").first
    expect(first.locator("a")).to_have_text("Exercise: Three doors")
    expect(first).to_contain_text("A prize is equally likely")
    expect(first).not_to_contain_text("Monty")


def test_a_chapter_is_found_by_its_number(search):
    found = search.evaluate(FIRST_LINKS, ["chapter 4a"])
    assert found == ["chapters/04a-random-variables.html#random-variables"]


@pytest.mark.parametrize("typed", ["<b>zzyzx</b> (", "???", "the", "今天天气怎么样"])
def test_a_query_stays_text_and_may_find_nothing(search, typed):
    results = results_for(search, typed)
    expect(results).to_contain_text("did not match")
    assert results.locator("b, li").count() == 0


def test_an_empty_query_asks_for_one(search):
    expect(results_for(search, "  ")).to_have_text(re.compile("^Type a word or a question"))


def test_an_overlong_query_is_refused(search):
    results = results_for(search, "prior posterior " * 5000)
    expect(results).to_contain_text("too long")
    assert results.locator("li").count() == 0


def test_the_address_holds_the_query_and_back_brings_the_last_one(visit):
    page = visit("search.html?q=Efron+Morris+batting", from_folder=True)
    field, first = page.locator("main").get_by_role("searchbox"), page.locator(".search li").first
    expect(first).to_contain_text("5. Beta updating")
    assert first.locator("a").get_attribute("href").endswith("#eighteen-baseball-players")
    field.fill("data-processing inequality")
    field.press("Enter")
    expect(first).to_contain_text("10. Mutual information")
    assert page.url.endswith("search.html?q=data-processing+inequality")
    page.go_back()
    expect(field).to_have_value("Efron Morris batting")
    expect(first.locator("a")).to_have_text("Eighteen baseball players")


def test_a_chapter_loads_nothing_for_search(site):
    chapter = (site / "chapters/03-medical-test.html").read_text("utf-8")
    scripts = re.findall(r'<script[^>]* src="([^"]+)', chapter)
    assert scripts and [x for x in scripts if re.search("search|language_data", x)] == []


@pytest.mark.parametrize("screen", [{"viewport": DESKTOP}, PHONE], ids=["desktop", "phone"])
def test_the_magnifier_ends_before_the_query_starts(visit, screen):
    page = visit(f"search.html?q={quote('什么是熵')}", **screen)
    page.evaluate("document.getElementById('pst-search-dialog').showModal()")
    gaps = page.locator("form.bd-search").evaluate_all(
        """forms => forms.map(form => {
            const field = form.querySelector("input");
            const padding = parseFloat(getComputedStyle(field).paddingLeft);
            const icon = form.querySelector("svg").getBoundingClientRect();
            return icon.width && field.getBoundingClientRect().left + padding - icon.right;
        })"""
    )
    assert len(gaps) == 2 and min(gaps) >= 4
