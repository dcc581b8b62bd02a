from contextlib import ExitStack, contextmanager

import pytest
from notebooks import BOOK
from pages import DESKTOP, open_solutions, wait_for_fonts, wait_for_turns
from programs import PATIENCE_IN_MILLISECONDS, serving


@pytest.fixture(scope="session")
def served(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="session")
def url_of(served, site, pytestconfig):
    """Where a page is, given a chapter's name or an address within the site."""
    chosen = BOOK.select(pytestconfig.getoption("chapters") or "")

    def url_of(name, from_folder=False):
        place = name if ".html" in name else f"chapters/{name}.html"
        if chosen and BOOK.chapter(place.partition(".html")[0]) not in chosen:
            pytest.skip("needs a page that --chapters leaves out")
        return f"{site.as_uri()}/{place}" if from_folder else f"{served}{place}"

    return url_of


@pytest.fixture(scope="session")
def watched(browser, served, site, url_of):
    """Opens a page, and notes as trouble each request outside the site and each logged error."""

    @contextmanager
    def watched(trouble, name, from_folder=False, script="", wait=True, **options):
        url, root = url_of(name, from_folder), f"{site.as_uri()}/" if from_folder else served
        with browser.new_page(**{"viewport": DESKTOP, **options}) as page:
            page.add_init_script(script)
            page.set_default_timeout(PATIENCE_IN_MILLISECONDS)
            page.on("request", lambda r: r.url.startswith(root) or trouble.append(r.url))
            page.on("pageerror", lambda error: trouble.append(str(error)))
            page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
            page.goto(url)
            if wait and options.get("java_script_enabled", True):
                wait_for_fonts(page)
                wait_for_turns(page)
            yield page

    return watched


@pytest.fixture
def visit(watched):
    """Opens a page for this test alone. A check of every page takes `page` instead."""
    trouble = []
    with ExitStack() as pages:
        yield lambda *where, **how: pages.enter_context(watched(trouble, *where, **how))
    assert trouble == []


class SharedVisit(ExitStack):
    """Keeps a page open until another is asked for."""

    def __init__(self, watched):
        super().__init__()
        self.watched, self.place, self.trouble = watched, None, []

    def to(self, *place):
        if place != self.place:
            self.leave()
            self.page, self.place = self.enter_context(self.watched(self.trouble, *place)), place
            open_solutions(self.page)
        return self.page

    def leave(self):
        self.close()
        self.place = None


@pytest.fixture(scope="session")
def shared_visit(watched):
    with SharedVisit(watched) as shared:
        yield shared


@pytest.fixture
def page(shared_visit, path, request):
    """The page of `path` with its solutions open, loaded once for all the tests that take it.

    The slow tests share a second visit, from a folder. A test closes any dialog that it opens.
    """
    from_folder = bool(request.node.get_closest_marker("slow"))
    failures = request.session.testsfailed
    page = shared_visit.to(path.stem, from_folder)
    yield page
    if request.session.testsfailed > failures:
        shared_visit.leave()  # or one fault would fail the next tests too
    else:
        page.emulate_media(media="null", color_scheme="light")
        page.set_viewport_size(DESKTOP)
        page.evaluate("document.querySelectorAll('.explorer [type=reset]').forEach(b => b.click())")
    trouble, shared_visit.trouble[:] = list(shared_visit.trouble), []
    assert trouble == []
