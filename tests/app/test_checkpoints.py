from playwright.sync_api import expect

from tests.app.steps import go_to


def test_cards_stand_side_by_side_and_a_links_choice_holds_on_every_page(visit):
    page = visit("checkpoints", checkpoint="greek")
    cards = page.locator("[class*=st-key-card-]")
    greek = cards.filter(has=page.get_by_role("heading", name="greek"))
    for fact in ("<b>1 to 5</b>", "Made-up rows", "Free to use", "75.0%", "TF-IDF62.5%"):
        expect(greek).to_contain_text(fact)
    expect(greek.locator(".behaviours li")).to_have_text(["sarcasm30.0%", "negation90.0%"])
    expect(greek.locator("[aria-roledescription=point]")).to_have_count(3)
    expect(cards.filter(has_text="truncated")).to_contain_text("broken")
    greek.get_by_text("How to cite it").click()
    expect(greek.get_by_text('checkpoint "greek", SHA-256')).to_be_visible()
    first, second = (cards.nth(at).bounding_box() for at in (0, 1))
    assert (first["y"], first["x"] < second["x"]) == (second["y"], True)

    go_to(page, "Explore a file")
    expect(page.get_by_role("heading", name="Explore a file")).to_be_visible()
    expect(page.get_by_role("radio", name="greek")).to_be_checked()
    line = "Tavernas, <b>1 to 5</b> stars. Accuracy: 75.0% (test)."
    expect(page.get_by_text(line, exact=True)).to_be_visible()
