"""A first visit to chapter 6 on a slow phone, today and as released. Run `make book` first."""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from released import released_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from notebooks import ROOT
from pages import AFTER_PAINT, PHONE, WAITING_BLOCKS, WATCH_WIDTH, bytes_loaded, live_explorers
from programs import launch_chromium, serving

PAGE = "chapters/06-conjugate-priors.html"
# The top of the page, and a link to a section that opens with a derivation.
PLACES = ["", "#updating-a-dirichlet"]
VISITS = 5
SLOWDOWN = 4
# Chromium times the tasks and the frames. A visit lasts until the page has been still for a while.
WATCH = """window.visit = new Promise(report => {
    const SLOW = 200, QUIET = 3000, tasks = [], frames = [];
    for (const [type, all] of [["longtask", tasks], ["long-animation-frame", frames]])
        new PerformanceObserver(list => all.push(...list.getEntries()))
            .observe({ type, buffered: true });
    const state = () => [
        tasks, performance.getEntriesByType("resource"),
        document.getElementsByTagName("*"), document.getElementsByClassName("laid-out"),
    ].map(all => all.length).join();
    const end = frame => frame.startTime + frame.duration;
    document.addEventListener("DOMContentLoaded", async () => {
        do await afterPaint(); while (document.fonts.status !== "loaded");
        const drawn = performance.now();
        for (let before; before !== (before = state()); )
            await new Promise(done => setTimeout(done, QUIET));
        const ready = Math.max(drawn, ...frames.filter(f => f.duration > SLOW).map(end));
        report({ ready, long: tasks.reduce((sum, task) => sum + task.duration, 0) });
    });
})"""


def visit_slowly(page: Page, address: str) -> dict[str, float]:
    """In seconds. The time in all tasks shows whether work was saved, or only cut up."""
    page.add_init_script(AFTER_PAINT + WATCH)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(address, timeout=0)
    seconds = {figure: time / 1000 for figure, time in page.evaluate("visit").items()}
    counts = {
        each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]
    }
    assert not page.locator(".math:not(:has(math))").count(), "Some formulas were not set."
    assert not page.locator(WAITING_BLOCKS).count(), "Some blocks were not laid out."
    return seconds | {"busy": counts["TaskDuration"]}


def seconds_of(browser: Browser, address: str) -> dict[str, float]:
    with browser.new_page(**PHONE) as page:  # with an empty cache
        return visit_slowly(page, address)


def measure_time(browser: Browser, sites: dict[str, str], place: str) -> None:
    turns = [
        {name: seconds_of(browser, f"{site}{PAGE}{place}") for name, site in sites.items()}
        for _ in range(VISITS)
    ]
    print(f"{PAGE}{place}, with the CPU slowed {SLOWDOWN} times:")
    for name in sites:
        ready, long, busy = (
            statistics.median(turn[name][figure] for turn in turns)
            for figure in ("ready", "long", "busy")
        )
        print(f"  {name}: ready at {ready:.1f} s; {long:.2f} s in long tasks, {busy:.2f} s in all")
    ratios = sorted(turn["today"]["long"] / turn["released"]["long"] for turn in turns)
    print(f"  long tasks, today's over the released: {statistics.median(ratios):.2f}", end=" ")
    print(f"({ratios[0]:.2f} to {ratios[-1]:.2f})")


def measure_width(browser: Browser, sites: dict[str, str]) -> None:
    """In a visit of its own, since looking at every frame takes time."""
    for name, site in sites.items():
        with browser.new_page(**PHONE) as page:
            page.add_init_script(WATCH_WIDTH)
            visit_slowly(page, f"{site}{PAGE}")
            print(f"Greatest width while it loads, {name}: {page.evaluate('widest')} px")


def measure_weight(browser: Browser, site: str) -> None:
    with browser.new_page(**PHONE) as page:
        page.goto(f"{site}{PAGE}")
        print(f"A first visit loads {bytes_loaded(page) / 1e6:.2f} MB, uncompressed;", end=" ")
        list(live_explorers(page))
        page.evaluate("Promise.all([...document.images].map(i => (i.loading = '', i.decode())))")
        print(f"{bytes_loaded(page) / 1e6:.2f} MB with every figure and explorer")


def main() -> None:
    with (
        serving(ROOT / "_build/html") as today,
        serving(released_site()) as released,
        sync_playwright() as playwright,
    ):
        browser, sites = launch_chromium(playwright), {"released": released, "today": today}
        measure_weight(browser, today)
        measure_width(browser, sites)
        for place in PLACES:
            measure_time(browser, sites, place)


if __name__ == "__main__":
    main()
