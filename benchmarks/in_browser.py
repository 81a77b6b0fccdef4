"""What a reader does, timed in real JupyterLab and Chromium."""

import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from browser import command
from reader import NOTEBOOKS
from views import CASES

PROBE = Path(__file__).with_name("probe.js")
BACKENDS = {"with_ipympl": "%matplotlib widget\n", "ipympl_plane": "%matplotlib widget\n"}


@contextmanager
def opened(lab, browser, name):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.add_init_script(path=PROBE)
    try:
        lab.open(page, name)
        yield page
    finally:
        page.close()
        lab.stop_kernels()


@contextmanager
def view(lab, browser, builder, case=None):
    """A page that shows one view in a fresh kernel. A second cell, not yet run, keeps the kernel busy."""
    argument = f"views.CASES[{case!r}]" if case else ""
    code = f"{BACKENDS.get(builder, '')}import views\nviews.{builder}({argument})"
    with opened(lab, browser, lab.write(code, "while True: pass")) as page:
        command(page, "notebook:run-cell-and-select-next", wait=True)
        page.wait_for_timeout(6000 if builder == "with_plotly" else 3000)
        yield page


def presses(slider, keys, quiet):
    """Medians of: ms to the first change, to the whole picture, and to the last frame of the film."""
    times = slider.get_by_role("slider").evaluate(
        "(h, [keys, quiet]) => probe.presses(h, keys, quiet)", [keys, quiet]
    )
    return [median(column) for column in zip(*times, strict=True)]


def stepping(slider, quiet=120):
    return presses(slider, ["ArrowRight"] * 8 + ["ArrowLeft"] * 8, quiet)[1]


def dragging(slider, count=120):
    """Frames a second while the slider moves by one stop in each."""
    return slider.get_by_role("slider").evaluate(
        "(h, count) => probe.rate(count, (n) => probe.press(h, n % 40 < 20 ? 'ArrowRight' : 'ArrowLeft'))",
        count,
    )


def playing(explorer):
    explorer.get_by_role("button", name="Reset").click()
    stops = int(float(explorer.locator(".cl-step").get_by_role("slider").get_attribute("aria-valuemax")))
    return explorer.get_by_role("button", name="Play").evaluate(
        "(play, count) => { play.click(); return probe.rate(count, () => {}) }", min(stops - 1, 120)
    )


def refitting(slider, quiet=400):
    return presses(slider, (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 2, quiet)


def steps_and_refits(lab, browser):
    yield "Moving the step slider: ms to the whole picture, and frames a second"
    yield ["view", "ours", "bqplot", "× sooner", "ours, play fps", "ours, drag fps", "bqplot, drag fps"]
    refits, hardships = [], []
    for case in CASES:
        with view(lab, browser, "with_bqplot", case) as page:
            peer, peer_rate = stepping(page.locator(".cl-step")), dragging(page.locator(".cl-step"))
        with view(lab, browser, "with_ipympl", case) as page:
            slow = refitting(page.locator(".cl-choice"))[0]
        with view(lab, browser, "ours", case) as page:
            step = page.locator(".cl-step")
            ours, drag, play = stepping(step), dragging(step), playing(page.locator(".cl-explorer"))
            page.get_by_role("button", name="Reset").click()
            first, _, whole = refitting(page.locator(".cl-choice"))
            if case == "yeast":
                page.evaluate("window.delay = 100")
                hardships.append(["ours, 100 ms of delay", stepping(step), dragging(step)])
                page.evaluate("window.delay = 0")
                page.evaluate("() => { jupyterapp.shell.currentWidget.content.activeCellIndex = 1 }")
                command(page, "notebook:run-cell")
                page.wait_for_timeout(1000)
                hardships.append(["ours, kernel busy", stepping(step), dragging(step)])
        yield [case, ours, peer, peer / ours, play, drag, peer_rate]
        refits.append([case, first, slow, slow / first, whole])

    yield "The yeast view under hardship, and with the other peers"
    yield ["method", "ms", "drag fps"]
    yield from hardships
    for peer in ("plotly", "ipympl", "interact"):
        with view(lab, browser, f"with_{peer}", "yeast") as page:
            yield [peer, stepping(page.locator(".cl-step"), 400), dragging(page.locator(".cl-step"))]

    yield "Changing a choice: ms to the first picture, with the same fitting code"
    yield ["view", "ours", "ipympl", "× sooner", "ours, all frames in"]
    yield from refits


def turning(lab, browser):
    yield "Turning the 3-D view"
    yield ["ours, fps", "ipympl, fps", "× faster"]
    rates = []
    for builder, target in (("our_plane", ".cl-turns"), ("ipympl_plane", ".jupyter-matplotlib-canvas-div")):
        with view(lab, browser, builder) as page:
            box = page.locator(target).bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            page.evaluate("() => { probe.rate(180, () => {}).then((rate) => (window.turning = rate)) }")
            for n in range(1, 240):  # each move waits for a frame, so this outlasts the count
                page.mouse.move(x + 10 * abs(n % 16 - 8), y)
            rates.append(page.wait_for_function("window.turning").json_value())
    yield [*rates, rates[0] / rates[1]]


def chapter(lab, browser):
    """Two tables: each notebook from a fresh kernel, and each of its explorers."""
    yield "Run All in a fresh kernel"
    yield ["notebook", "first widget, s", "whole notebook, s", "kernel, MB"]
    rows = []
    for path in NOTEBOOKS:
        with opened(lab, browser, path.name) as page:
            page.evaluate("""() => {
                const began = performance.now(), look = setInterval(() => {
                    if (document.querySelector(".cl-picture path")) {
                        window.firstWidget = performance.now() - began;
                        clearInterval(look);
                    }
                }, 10);
            }""")
            began = time.monotonic()
            command(page, "notebook:run-all-cells", wait=True)
            whole = time.monotonic() - began
            page.wait_for_timeout(2500)
            kernel = next(
                p for p in psutil.Process().children(recursive=True) if "ipykernel_launcher" in p.cmdline()
            )
            yield [path.stem, page.evaluate("firstWidget") / 1000, whole, kernel.memory_info().rss / 1e6]
            for n, explorer in enumerate(page.locator(".cl-explorer").all(), 1):
                rows.append([f"{path.stem[:2]}.{n}", *_explorer(page, explorer)])
    yield "Every explorer in the chapter, by notebook and order"
    yield ["explorer", "step, ms", "play fps", "choice: first picture, ms", "all frames in, ms"]
    yield from rows


def _explorer(page, explorer):
    explorer.scroll_into_view_if_needed()
    step = play = first = whole = None
    if explorer.locator(".cl-step").count():
        play = playing(explorer)
        explorer.get_by_role("button", name="Reset").click()
        page.wait_for_timeout(300)
        step = stepping(explorer.locator(".cl-step"), 40)
        explorer.locator(".cl-step").get_by_role("slider").press("End")
    if (choice := explorer.locator(".cl-choice").first).count():
        times = choice.evaluate("(choice) => probe.choose(choice, 6, 300)")
        first, _, whole = (median(column) for column in zip(*times, strict=True))
    return step, play, first, whole
