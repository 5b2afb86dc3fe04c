"""The shipped graphs through one real server: every route, and the page of the API."""

import pytest
from playwright.sync_api import expect

from patience import patiently
from servers import assert_every_route_answers, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


def test_every_route_answers_on_the_shipped_graphs(client):
    assert client.get("/health").json()["graphs"] == ["english", "paper"]
    for graph in ("english", "paper"):
        assert_every_route_answers(client, graph)
        assert client.get(f"/centrality?measure=eigenvector&graph={graph}").json()["exact"]
    replies = [client.get(f"/similarity?a=cat&b={b}").json() for b in ("dog", "parliament")]
    assert [reply["no_closer_than_chance"] for reply in replies] == [False, True]


def examples(client):
    """Each route's example, as the parameters and the body of a request."""
    document, found = client.get("/openapi.json").json(), {}
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            schemas = {each["name"]: each["schema"] for each in route.get("parameters", ())}
            given = {name: each["example"] for name, each in schemas.items() if "example" in each}
            found[method, path] = {"params": given}
            if body := route.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
                found[method, path]["json"] = document["components"]["schemas"][name]["examples"][0]
    return found


def test_each_routes_example_runs(client):
    for (method, path), example in examples(client).items():
        reply = client.request(method, path, **example)
        assert reply.status_code == 200, (path, reply.text)


def test_the_api_page_runs_its_examples_with_no_internet(client, browser):
    page, faults, origin = browser.new_page(), [], str(client.base_url)
    page.set_default_timeout(patiently(120_000))
    page.route(lambda url: not url.startswith(origin), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.goto(f"{origin}/docs")

    routes = examples(client)
    expect(page.locator(".opblock")).to_have_count(len(routes), timeout=patiently(120_000))
    # One for each kind of field: text, optional lists, a menu, a field left empty, and a body.
    tried = [
        ("get", path) for path in ("/similarity", "/most_similar", "/cypher", "/hyperbolicity")
    ]
    for method, path in [*tried, ("post", "/distances")]:
        block = page.locator(f'.opblock-{method}:has([data-path="{path}"])')
        block.locator(".opblock-summary-control").click()
        block.locator("[data-param-name=graph]").wait_for()
        with page.expect_response(lambda reply, path=path: path in reply.url) as asked:
            block.locator("button.execute").click()
        assert asked.value.json() == client.request(method, path, **routes[method, path]).json()
        shown = block.locator(".live-responses-table tbody .response-col_status")
        assert shown.text_content() == "200"
    assert faults == []
