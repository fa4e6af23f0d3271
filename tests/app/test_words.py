from playwright.sync_api import expect

from tests.app.steps import settled


def test_a_words_histograms_and_a_word_that_was_not_counted(visit):
    page = visit("words", checkpoint="amazon")
    charts = page.get_by_test_id("stVegaLiteChart")
    expect(charts).to_have_count(6)
    settled(page)
    page.get_by_role("combobox", name="Word").fill("zymurgy")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“zymurgy” is not one of them")).to_be_visible()
    expect(charts).to_have_count(0)
