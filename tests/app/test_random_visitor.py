"""A hurried visitor does things in any order, with no wait between two. Then the picture, a
download and the link must be Python's answer for what the controls show.
"""

import os
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from pytest import approx

import han
from han.explain.drawing import draw
from tests.app import steps
from tests.app.steps import WORDS, box, choose, go_to, paste, tick
from tests.cases import REVIEW

NAMES = ["mine", "stars", "moods"]
METHODS = ["attention", "leave-one-out", "gradients", "shapley"]
SHADES = "all => all.map(word => +word.style.getPropertyValue('--s'))"
SEEDS = [int(seed) for seed in os.getenv("VISITOR_SEEDS", "1").split()]


class Visitor:
    """Keeps its own account of the text and the strikes, which the page must not lose."""

    def __init__(self, page, server, seed):
        self.page, self.server, self.random = page, server, random.Random(seed)
        self.text, self.struck = REVIEW, set()

    def paste(self):
        words = self.random.choices(["good", "soup.", "not", "the", "staff", "bad!"], k=6)
        self.text, self.struck = " ".join(["lovely", *words]), set()
        paste(self.page, self.text)

    def type(self):
        more = self.random.choice([" the soup", " was good.", " not bad"])
        self.text, self.struck = self.text + more, set()
        box(self.page).click()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(more)

    def strike(self):
        """One can only aim at a word that is there."""
        words = [word for word, _ in han.load(self.server.mine).explain(self.text).words()]
        word = self.random.choice(words[1:])
        self.struck ^= {(word.start, word.end)}
        expect(self.page.locator(".han-column").first.locator(WORDS)).to_have_text(
            [each.text for each in words]
        )
        self.page.locator(f'{WORDS}[data-span="{word.start}-{word.end}"]').first.click(delay=50)

    def switch(self):
        choose(self.page, self.random.choice(NAMES))

    def compare(self):
        first = self.page.locator("[name=checkpoint]:checked").input_value()
        tick(self.page, self.random.choice([name for name in NAMES if name != first]))

    def method(self):
        self.page.locator(f"[name=method][value={self.random.choice(METHODS)}]").click()

    def scale(self):
        choose(self.page, self.random.choice(["This text", "Absolute"]))

    def example_and_undo(self):
        self.page.locator(".examples button").nth(self.random.randrange(3)).click()
        self.page.get_by_role("button", name="Undo").click()

    def reload(self):
        self.page.reload()

    def leave_and_go_back(self):
        go_to(self.page, "Attention lab")
        self.page.wait_for_url("**/how*")
        self.page.go_back()
        expect(self.page.locator(".explain")).to_be_visible()

    def restart(self):
        steps.answered(self.page)
        self.server.close()
        self.type()
        self.server.start()

    def check(self, paths):
        page = steps.answered(self.page)

        def chosen(name):
            inputs = page.locator(f"[name={name}]:checked")
            return inputs.evaluate_all("all => all.map(each => each.value)")

        names = page.locator(".verdict small").all_inner_texts()
        assert (names[:1], sorted(names[1:])) == (chosen("checkpoint"), sorted(chosen("compare")))
        expect(box(page)).to_have_value(self.text)
        struck = page.locator(".han-column").first.locator(steps.STRUCK)
        expect(struck).to_have_text([self.text[start:end] for start, end in sorted(self.struck)])
        methods, (scale,) = chosen("method"), chosen("scale")
        columns, options = steps.python_figure(
            [han.load(paths[name]) for name in names], self.text, sorted(self.struck), methods
        )
        options["scale"] = scale

        figure = draw(columns, **options)
        rows = (row for _, rows in figure.sections() for row in rows)
        marks = [word.mark for row in rows for word in row.words]
        shown = page.locator(WORDS).evaluate_all(SHADES)
        assert shown == approx([mark.strength for mark in marks], abs=2e-3)
        whole = han.compare(columns) if len(columns) > 1 else columns[0]
        assert steps.download(page, "SVG").decode() == whole.to_svg(**options)

        link = parse_qs(urlsplit(steps.shared_link(page)).query)
        assert (link["text"], link["checkpoint"], link["scale"]) == ([self.text], names, [scale])
        assert link.get("method", ["attention"]) == methods
        pairs = re.findall(r"(\d+)-(\d+)", link.get("struck", [""])[0])
        spans = [(int(start), int(end)) for start, end in pairs]
        linked = han.load(paths[names[0]]).explain(self.text, without=spans)
        assert linked.struck == columns[0].struck


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_the_order_the_page_shows_pythons_answer(visit, own, listed, seed):
    page = visit(server=own.url, text=REVIEW)
    visitor = Visitor(page, own, seed)
    visitor.type()
    quick = ["paste", "type", "strike", "strike", "switch", "compare", "method", "scale"]
    actions = [*quick, *quick, "example_and_undo", "reload", "leave_and_go_back", "restart"]
    visitor.random.shuffle(actions)
    for done, action in enumerate(actions, 1):
        print(action)  # shown if the test fails
        getattr(visitor, action)()
        if done % 10 == 0:
            visitor.check(listed | {"mine": own.mine})
