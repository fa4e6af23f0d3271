from playwright.sync_api import expect

from tests.app.steps import settled, type_into


def test_a_word_is_looked_up_as_it_is_typed(visit):
    page = visit("words", checkpoint="amazon")
    charts, field = page.get_by_test_id("stVegaLiteChart"), page.get_by_role("textbox", name="Word")
    expect(charts).to_have_count(6)
    for typed, answer in (
        ("love", "Each chart shows"),
        ("lovedd", "“lovedd” is not one of them"),
        ("Loves.", "Each chart shows"),
        (" ", "Type a word"),
    ):
        settled(page)
        type_into(field, typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    expect(charts).to_have_count(0)
    type_into(field, "lovedd")  # the click that follows is what sends it
    page.get_by_text("bad", exact=True).click(delay=400)
    expect(field).to_have_value("bad")
    expect(charts).to_have_count(6)
