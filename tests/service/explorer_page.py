"""Driving the explorer in Chromium."""

from contextlib import contextmanager
from itertools import combinations
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

# Only links name it. No test follows them.
BROWSER = "http://neo4j.example/browser/"
# Cytoscape.js keeps itself on its container.
DRAWING = "document.getElementById('drawing')._cyreg.cy"
# Playwright's own waiting polls ever more slowly, which would double the time of these tests.
SETTLED = """() => new Promise((resolve, reject) => {
  const main = document.querySelector("main");
  const check = () => main.ariaBusy === "false" && resolve();
  new MutationObserver(check).observe(main, { attributes: true });
  setTimeout(reject, 60_000, new Error("No answer came."));
  check();
})"""
expect.set_options(timeout=60_000)


class Explorer:
    """One tab, which the tests of a file share because a new one is slow to open."""

    def __init__(self, browser, client):
        self.page = page = browser.new_page(base_url=str(client.base_url), has_touch=True)
        self._faults = faults = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
        page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))

    @contextmanager
    def lent(self):
        """For one test, in which the page may log nothing and call no other host."""
        self.resize(1280, 720)
        self._faults.clear()
        yield self
        self.page.unroute_all(behavior="ignoreErrors")
        assert not self._faults, self._faults

    def resize(self, width, height):
        size = {"width": width, "height": height}
        if self.page.viewport_size != size:
            self.page.set_viewport_size(size)
            # The page hears of its new size in the next frame.
            self.page.evaluate(
                "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
            )

    def visit(self, **state):
        """As by a link in the page, if one is loaded."""
        address = f"/?{urlencode(state, doseq=True)}"
        if self.page.url == "about:blank":
            self.page.goto(address)
        else:
            move = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
            self.page.evaluate(move, address)
        self.settle()

    def settle(self):
        self.page.evaluate(SETTLED)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def address(self):
        return parse_qs(urlsplit(self.page.evaluate("location.href")).query)

    def panel(self):
        self.settle()
        return self.page.locator("#panel").inner_text()

    def each(self, selector, expression):
        """The expression's value for `each` drawn word or edge."""
        self.settle()
        return self.page.evaluate(f"s => {DRAWING}.$(s).map(each => {expression})", selector)

    def words(self, selector="node"):
        return self.each(selector, "each.data('word')")

    def labels(self, selector="node"):
        return self.each(selector, "each.data('label')")

    def edges(self, selector="edge"):
        ends = self.each(selector, "each.connectedNodes().map(end => end.data('word'))")
        return [frozenset(pair) for pair in ends]

    def place(self, selector):
        """In the window, of the first that matches."""
        at = self.each(
            selector, "each.isNode() ? each.renderedPosition() : each.renderedMidpoint()"
        )
        frame = self.page.locator("#drawing").bounding_box()
        return frame["x"] + at[0]["x"], frame["y"] + at[0]["y"]

    def click(self, selector):
        self.page.mouse.click(*self.place(selector))

    def picture(self):
        return self.each("node", "[each.data('label'), each.renderedPosition()]")

    def assert_readable(self):
        """The labels are large enough, lie apart, and are inside the drawing and the window."""
        assert min(self.each("node", "each.data('fontSize') * each.cy().zoom()")) >= 11
        frame = self.page.locator("#drawing").bounding_box()
        boxes = self.each("node", "each.renderedBoundingBox({ includeOverlays: false })")
        assert all(0 <= box["x1"] < box["x2"] <= frame["width"] for box in boxes)
        assert all(0 <= box["y1"] < box["y2"] <= frame["height"] for box in boxes)
        for a, b in combinations(boxes, 2):
            assert any(a[f"{on}2"] <= b[f"{on}1"] or b[f"{on}2"] <= a[f"{on}1"] for on in "xy")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def cypher(self):
        self.settle()
        link = self.page.get_by_role("link", name="Open in Neo4j Browser").get_attribute("href")
        return parse_qs(urlsplit(link).query)["arg"][0]

    @contextmanager
    def replies_held(self, routes):
        """Requests to these routes wait until the block ends."""
        held = []

        def hold(route):
            held.append(route)

        self.page.route(routes, hold)
        yield
        # Unrouting lets the waiting requests go on.
        self.page.unroute(routes, hold)
