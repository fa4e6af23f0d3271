"""The attention lab. Numbers are read off the page as a visitor would, and set against `trace`."""

from hashlib import sha256
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect
from pytest import approx

import han
from han.explain import wording
from tests.app.cases import GREEK, TOPICS
from tests.app.lab.test_snapshots import snapshot
from tests.app.steps import WORDS, box, choose, paste, press, settled, type_into
from tests.cases import REVIEW

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def step(page, number):
    return page.locator(f'[data-step="{number}"] .lab-drawing > svg')


def numbers(locator):
    return [float(text.replace("−", "-").rstrip("%")) for text in locator.all_text_contents()]


def tip(page):
    name, value = page.locator("#follow .han-tip").inner_text().split(" = ")
    return name, float(value.replace("−", "-"))


def open_part(page, name):
    page.get_by_role("tab", name=name).click()


def test_each_step_shows_the_numbers_of_the_trace(visit, model):
    page, trace = visit("how", text=REVIEW, checkpoint="stars"), model.trace(REVIEW)
    page.get_by_label("Next sentence").click()
    expect(step(page, 1).locator(".name")).to_have_text(["Lovely", "staff", ",", "though", "!"])

    blocks = (trace.words[1], "12345"), (trace.sentences, [f"6{c}" for c in "abcde"])
    for level, (embed, read, match, softmax, total) in blocks:
        assert numbers(step(page, match).locator(".score")) == approx(level.scores, abs=0.006)
        assert numbers(step(page, softmax).locator(".weight")) == approx(level.weights, abs=6e-4)
        products, terms = level.keys * level.context, level.weights[:, None] * level.states
        for number, keys, name, value in (  # each goes on from where the step's cursor stands
            (embed, ["ArrowDown", "ArrowRight"], "x[1]", level.inputs[1, 1]),
            (read, ["ArrowDown"], "h[0], forward", level.states[1, 0]),
            (read, ["End"], ", backward", level.states[1, -1]),
            (match, ["ArrowUp"], "context c[0]", level.context[0]),
            (match, ["ArrowDown"], "u[0]", level.keys[0, 0]),
            (match, ["End", "ArrowLeft"], f"u × c[{len(level.context) - 1}]", products[0, -1]),
            (total, ["ArrowDown"], "a × h[0]", terms[1, 0]),
            (total, ["ArrowDown"] * 4, "[0]", level.vector[0]),
        ):
            for key in keys:
                step(page, number).press(key)
            assert tip(page)[0].endswith(name)
            assert tip(page)[1] == approx(value, abs=1e-4)

    table = np.reshape(numbers(step(page, 7).locator(".contribution")), (5, 4)).T
    assert table == approx(np.vstack([trace.contributions, trace.bias]), abs=0.006)
    assert numbers(step(page, 7).locator(".logit")) == approx(trace.logits, abs=0.006)
    shown = numbers(step(page, 7).locator(".probability"))
    assert shown == approx(100 * trace.probabilities, abs=0.51)

    step(page, "6d").press("ArrowDown")
    step(page, "6d").press("ArrowDown")
    step(page, "6d").press("Enter")
    expect(page.get_by_text("Sentence 3 of 3")).to_be_visible()


def test_a_word_lights_in_every_step_which_fits_a_projector_and_can_be_saved(visit):
    text = "The soup was not good, but <& staff were lovely."
    page = visit("how", PROJECTOR | {"color_scheme": "dark"}, text=text, checkpoint="yelp")
    expect(step(page, 1).locator(".name")).to_have_count(13)
    settled(page)
    for number in "12345":
        expect(step(page, number)).to_be_in_viewport(ratio=1)
    overflows = "all => all.filter(each => each.scrollWidth > each.clientWidth + 8).length"
    assert page.locator(".lab-formula, figcaption b").evaluate_all(overflows) == 0

    asked = []
    page.on("request", lambda request: request.method == "POST" and asked.append(request))
    page.locator(".lab-sentence").get_by_text("good").hover()
    expect(page.locator('svg .pointed[data-item="word-4"]')).to_have_count(5)
    step(page, 1).get_by_text("soup").hover()
    expect(page.locator(".lab-sentence .pointed")).to_have_text("soup")
    expect(page.locator('svg .pointed[data-item="sentence-0"]')).to_have_count(6)

    with page.expect_download() as download:
        page.get_by_label("Save step 4 as SVG").click()
    assert not asked
    sheet = ElementTree.parse(download.value.path()).getroot()
    texts = [each.text for each in sheet.findall(".//{*}text")]
    assert {"4  Softmax", "<", "&", *step(page, 4).locator("text").all_text_contents()} <= {*texts}
    assert sheet.find("{*}rect").get("fill") == "rgb(255, 255, 255)"  # whatever the page's theme
    expect(step(page, 1).locator(".name").first).to_have_css("fill", "rgb(243, 246, 250)")

    paste(page, "Good. " + "the soup " * 25)  # the arrow keys keep the cursor in view
    page.get_by_label("Next sentence").click()
    expect(step(page, 1).locator(".name")).to_have_count(50)
    step(page, 1).focus()
    for _ in range(49):
        page.keyboard.press("ArrowDown")
    for part in (step(page, 1).locator(".cursor"), page.locator("#follow .han-tip")):
        expect(part).to_be_in_viewport(ratio=1)


def test_edited_attention_gives_the_verdict_of_explain(visit, model):
    page, own = visit("how", text=REVIEW, checkpoint="stars"), model.explain(REVIEW)
    open_part(page, "Change the attention")

    def weights(level):
        settled(page)
        sliders = page.locator(f'[data-level="{level}"] input')
        return sliders.evaluate_all("all => all.map(each => each.value / 100)")

    def expect_verdict(**edits):
        after = model.explain(REVIEW, **edits)
        for name, result in (("after", after), ("before", own)):
            card = page.locator(f'[data-verdict="{name}"]')
            expect(page.locator(".page[aria-busy=false]")).to_be_visible()
            expect(card.locator(".han-verdict")).to_have_text(wording.verdict(result))
            widths = "all => all.map(each => parseFloat(each.style.width) / 100)"
            bars = card.locator(".han-bar i").evaluate_all(widths)
            assert bars == approx(list(result.probabilities.values()), abs=6e-4)
        assert weights("sentences") == approx(after.sentence_weights, abs=1e-4)

    page.get_by_label("Only sentence 2", exact=True).click()
    expect_verdict(sentence_weights=[0, 1, 0])
    page.get_by_label("Weight of sentence 1").press("End")
    expect_verdict(sentence_weights=[1, 0, 0])

    page.get_by_label("Sentence attention").get_by_text("Reset").click()
    page.get_by_role("button", name="2. Lovely staff").click()
    page.get_by_label("Weight of word 3").scroll_into_view_if_needed()
    bar = page.get_by_label("Weight of word 3").bounding_box()
    page.mouse.move(bar["x"] + 8, middle := bar["y"] + bar["height"] / 2)
    page.mouse.down()
    page.mouse.move(bar["x"] + bar["width"] / 2, middle, steps=8)
    page.mouse.up()
    others = np.delete(own.word_weights[6:11], 2)
    assert weights("words") == approx(np.insert(others / others.sum() / 2, 2, 0.5), abs=0.01)
    expect_verdict(word_weights={1: weights("words")})

    page.get_by_label("All the attention").get_by_text("Shuffled").click()
    assert sorted(weights("words")) == approx(sorted(own.word_weights[6:11]), abs=1e-4)
    page.get_by_label("All the attention").get_by_text("Uniform").click()
    uniform = {"sentence_weights": [1] * 3, "word_weights": {0: [1] * 6, 1: [1] * 5, 2: [1] * 4}}
    expect_verdict(**uniform)
    open_part(page, "Follow a word")
    expect(step(page, 7)).to_be_visible()
    open_part(page, "Change the attention")
    expect_verdict(**uniform)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save your attention as SVG").click()
    assert "attention was edited" in download.value.path().read_text("utf-8")

    choose(page, "twin")  # each checkpoint has its own edits
    expect(page.locator(".lab-outcome")).to_contain_text("Drag any weight")
    page.get_by_label("Only sentence 3", exact=True).click()
    choose(page, "stars")
    expect_verdict(**uniform)
    for paper in ("Jain and Wallace", "Serrano and Smith", "Wiegreffe and Pinter"):
        expect(page.get_by_text(paper)).to_be_attached()


def test_the_slider_runs_through_the_visitors_own_snapshots(visit, other, make_checkpoint):
    paths = {
        seen: snapshot(
            make_checkpoint("source", seen),
            other.path.with_stem(f"moods-{seen}"),
            seen,
            validation={"accuracy": accuracy},
        )
        for seen, accuracy in ((0, 0.2), (64, 0.41), (1024, 0.67))
    }
    page = visit("how", text=REVIEW, checkpoint="moods")
    open_part(page, "Watch it learn")
    for key, seen, title, accuracy in (
        ("Home", 0, "Untrained", "20%"),
        ("ArrowRight", 64, "After 64 reviews", "41%"),
        ("End", 1024, "After 1,024 reviews", "67%"),
    ):
        page.get_by_label("Point in training").press(key)
        expect(page.locator('[data-fact="seen"]')).to_have_text(title)
        expect(page.locator('[data-fact="accuracy"]')).to_have_text(accuracy)
        shown = page.locator(WORDS).evaluate_all("all => all.map(w => +w.dataset.wordWeight)")
        assert shown == approx(han.load(paths[seen]).explain(REVIEW).word_weights, abs=1e-4)

    type_into(box(page), "good soup")
    press(page, "Play")  # with no pause
    expect(page.locator('[data-fact="seen"]')).to_have_text("After 64 reviews")
    expect(page.locator(WORDS)).to_have_text(["good", "soup"])


def test_the_lab_and_the_main_page_share_the_review_and_it_fits_a_phone(visit):
    page = visit(text=REVIEW, checkpoint="stars")
    page.locator(WORDS).first.click()
    expect(page.locator(f"{WORDS}.han-struck")).to_have_count(1)
    page.get_by_role("link", name="Attention lab").click()
    expect(page.locator(".lab-sentence")).to_have_text("soup was not good.")
    press(page, "Restore The")
    expect(page.locator(".lab-sentence")).to_have_text("The soup was not good.")
    type_into(box(page), "Slow service. Fine bread.")
    page.get_by_role("link", name="Explain a review").click()  # with no pause
    expect(page.locator(WORDS)).to_have_text(["Slow", "service", ".", "Fine", "bread", "."])

    page.go_back()
    page.set_viewport_size({"width": 400, "height": 800})
    parts = {"Follow a word": ".logit", "Change the attention": ".lab-only", "Watch it": WORDS}
    for name, last in parts.items():
        open_part(page, name)
        expect(page.locator(last).last).to_be_attached()
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 400
    page.get_by_role("button", name="Play").click()
    expect(page.locator(WORDS).first).to_be_in_viewport()


def test_a_press_just_after_typing_and_a_reload_both_hold(visit, model):
    page = visit("how", text=REVIEW, checkpoint="stars")
    open_part(page, "Change the attention")
    uniform = page.get_by_label("All the attention").get_by_text("Uniform")
    expect(uniform).to_be_visible()
    type_into(box(page), "Good soup. Bad staff")
    uniform.click()
    page.reload()
    even = {"sentence_weights": [1, 1], "word_weights": {0: [1] * 3, 1: [1] * 2}}
    verdict = wording.verdict(model.explain("Good soup. Bad staff", **even))
    expect(page.locator('[data-verdict="after"] .han-verdict')).to_have_text(verdict)
    expect(page.locator('[data-level="sentences"] .lab-weight > span')).to_have_text(["0.500"] * 2)


def saved_texts(page, number):
    with page.expect_download() as download:
        page.get_by_label(f"Save step {number} as SVG").click()
    sheet = ElementTree.parse(download.value.path()).getroot()
    return " ".join(each.text or "" for each in sheet.findall(".//{*}text"))


def test_step_7_names_every_label_whole_and_picks_no_winner_for_a_text_it_cannot_read(visit):
    page = visit("how", text=REVIEW, checkpoint="subjects")
    texts = saved_texts(page, 7)
    assert [name for name in TOPICS.values() if name not in texts] == []
    assert ("for a label" in texts, "positive" in texts, "%" in texts) == (True, False, True)

    paste(page, GREEK)
    expect(step(page, 7)).to_contain_text("No verdict")
    expect(step(page, 7).locator("[data-column] .strong, .probability")).to_have_count(0)
    assert "%" not in saved_texts(page, 7)


def test_edits_that_the_last_release_stored_are_taken_up(visit, app, model):
    identity = sha256(ascii((model.hash, REVIEW, [])).encode()).hexdigest()
    stored = {identity: {"number": 1, "sentences": [0, 1, 0], "words": {}}}
    page = visit("_stcore/health")
    page.evaluate("edits => sessionStorage.setItem('han-lab-edits', JSON.stringify(edits))", stored)
    page.goto(f"{app}/how?{urlencode({'text': REVIEW, 'checkpoint': 'stars'})}")
    open_part(page, "Change the attention")
    shown = page.locator('[data-level="sentences"] .lab-weight > span')
    expect(shown).to_have_text(["0.000", "1.000", "0.000"])
