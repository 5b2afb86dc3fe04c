"""The explorer's review view, in real Chromium against a real server."""

import pytest
from explorer_page import Explorer
from playwright.sync_api import expect

from reasoned import AWKWARD, little_english
from servers import serving
from wordpath._thesaurus.review import read_review

pytestmark = pytest.mark.slow


def test_verdicts_by_key_outlast_a_reload_and_download_as_the_commands_table(browser, tmp_path):
    graph = little_english()
    graph.save(tmp_path / "little.wpg")
    graph.thesaurus().write(tmp_path / "terms.csv")
    rows = graph.thesaurus().proposals
    with serving(tmp_path / "little.wpg") as client:
        # No request can make the service read a file.
        assert "accept" not in client.get("/thesaurus", params={"review": "nowhere.csv"}).text
        explorer = Explorer(browser, client)
        page, card = explorer.page, explorer.page.locator("#proposal")

        def downloaded():
            with page.expect_download() as saved:
                page.get_by_role("button", name="Download the table").click()
            return saved.value.path()

        with explorer.lent():
            explorer.visit(view="review")
            assert downloaded().read_bytes() == (tmp_path / "terms.csv").read_bytes()
            explorer.press("a", "a", "b", "r", "a", "b", "u", "a", "u")
            page.reload()
            expect(card).to_contain_text(f"Proposal 3 of {len(rows)}. Verdicts so far: 2.")
            assert read_review(downloaded()) == [
                (row.word, row.other, row.relation, verdict)
                for row, verdict in zip(rows, ["accept", "reject"], strict=False)
            ]
            explorer.press(*"s" * ([row.quote for row in rows].index(AWKWARD[0]) - 2))
            expect(card.locator("blockquote")).to_contain_text("<img src=x")
            expect(card.locator("mark")).to_have_text(["sparrow", "nest"])
            page.evaluate("localStorage.clear()")
            explorer.visit(view="review", words="hound xqzvk")
            expect(card.locator("h2")).to_have_text("Is “hound” a synonym of “dog”?")
            expect(page.locator("#notice")).to_contain_text("Not in the graph: “xqzvk”.")

            # This server has only a file, so no view links to Neo4j.
            asked = []
            page.on("request", lambda request: asked.append(request.url))
            explorer.visit(a="wing", b="nest")
            explorer.click("edge.best")
            expect(page.locator("#edge")).to_contain_text("wing is part of bird")
            assert not any("/cypher" in url for url in asked)
            assert "Neo4j" not in page.locator("#tools").inner_text()
        page.close()
