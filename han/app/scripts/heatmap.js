// Makes the heatmap of han/render/html.py live: numbers on hover, tap or focus; the same word
// marked in every column; and striking out.

/** @import { Span } from "./strikes.js" */
import { findAll, html, parsed, targetOf, update } from "./dom.js";
import { followTheme } from "./theme.js";

const MARKS = "[data-span]";
const HEADER_HEIGHT = 64; // pixels; a tip must not slide under it
const DRIFT = 10; // pixels that a hand may slip in a click; a longer way is a drag, which selects

/** @param {HTMLElement} mark */
const spanOf = (mark) => /** @type {Span} */ ((mark.dataset.span ?? "").split("-").map(Number));
/** @param {Element} mark */
const isBlock = (mark) => mark.classList.contains("han-block");
/** @param {Element} mark */
const isStruck = (mark) => mark.classList.contains("han-struck");

export class Heatmap {
  /** @type {HTMLElement[]} */
  #marks = [];
  /** @type {HTMLElement | null} */
  #pointed = null;
  /** @type {((span: Span) => void) | null} */
  #onStrike = null;
  #verb = "Click";
  #markup = "";

  /** @param {HTMLElement} root @param {AbortSignal} unmounted */
  constructor(root, unmounted) {
    this.root = root;
    this.body = html("div", { class: "han-body" });
    this.tip = html("div", { class: "han-tip", hidden: "" });
    root.classList.add("han");
    root.replaceChildren(this.body, this.tip);
    followTheme(root, unmounted);
    this.#listen();
  }

  #listen() {
    const { body } = this;
    /** @type {{mark: HTMLElement | null, x: number, y: number, onlyLooks: boolean} | null} */
    let press = null;
    body.addEventListener("pointerover", (event) => {
      this.#verb = event.pointerType === "touch" ? "Tap again" : "Click";
      if (event.pointerType !== "touch") this.#point(targetOf(event, MARKS));
    });
    body.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#point(null);
    });
    body.addEventListener("focusin", (event) => {
      if (targetOf(event, ":focus-visible")) this.#verb = "Press Enter";
      this.#point(targetOf(event, MARKS));
    });
    body.addEventListener("focusout", () => this.#point(null));
    body.addEventListener("pointerdown", (event) => {
      // On a touch screen the first tap shows the numbers, and the second strikes.
      const mark = targetOf(event, MARKS);
      const onlyLooks = event.pointerType === "touch" && mark !== this.#pointed;
      press = { mark, x: event.clientX, y: event.clientY, onlyLooks };
    });
    body.addEventListener("mousedown", (event) => {
      // A quick second click is another strike, and must not select the word.
      if (event.detail > 1 && this.#onStrike && targetOf(event, MARKS)) event.preventDefault();
      // Chromium selects nothing in a drag from the first letter of a word that takes the focus.
      const mark = targetOf(event, MARKS);
      const place = mark?.tabIndex ?? -1;
      mark?.removeAttribute("tabindex");
      setTimeout(() => mark?.setAttribute("tabindex", String(place)));
    });
    body.addEventListener("dragstart", (event) => {
      if (this.#onStrike) event.preventDefault(); // a slip on selected words would carry them off
    });
    body.addEventListener("click", (event) => {
      // The word is the one that was pressed, wherever the button came up. A screen reader presses none.
      const [x, y] = [event.clientX, event.clientY];
      const from = (event.detail && press) || { mark: targetOf(event, MARKS), x, y };
      if ("onlyLooks" in from && from.onlyLooks) return this.#point(targetOf(event, MARKS));
      if (!from.mark || !this.#onStrike || Math.hypot(x - from.x, y - from.y) > DRIFT) return;
      document.getSelection()?.removeAllRanges();
      from.mark.tabIndex = Math.max(from.mark.tabIndex, -1);
      from.mark.focus({ preventScroll: true });
      this.#onStrike(spanOf(from.mark));
    });
    body.addEventListener("keydown", (event) => {
      const mark = targetOf(event, MARKS);
      if (mark) this.#press(mark, event);
    });
  }

  /**
   * @param {string} markup
   * @param {((span: Span) => void) | null} onStrike with it, words can be struck out
   * @param {number[]} waiting the columns whose shades are on their way; they keep the old ones
   */
  show(markup, onStrike = null, waiting = []) {
    const same = markup === this.#markup && !onStrike === !this.#onStrike;
    [this.#markup, this.#onStrike] = [markup, onStrike];
    if (same) return;

    const next = parsed(markup);
    for (const [at, mark] of findAll(next, MARKS).entries()) {
      mark.tabIndex = at < 2 ? 0 : -1; // the first block and word; the arrow keys reach the rest
      mark.role = onStrike ? "button" : "note";
      mark.setAttribute(isBlock(mark) ? "aria-label" : "aria-description", mark.dataset.tip ?? "");
      if (onStrike) mark.ariaPressed = String(isStruck(mark));
    }
    // While a first word is typed, a caution comes and goes. Above the text, it would move it.
    if (onStrike) next.append(...findAll(next, ".han-caution"));
    next
      .querySelector("details")
      ?.toggleAttribute("open", Boolean(this.body.querySelector("[open]")));
    const [oldColumns, columns] = [this.body, next].map((each) => findAll(each, ".han-column"));
    for (const at of waiting) {
      columns[at].classList.add("han-waiting");
      if (oldColumns.length === columns.length) keepShades(oldColumns[at], columns[at]);
    }
    if (waiting.length && oldColumns.length === columns.length) keepNotes(this.body, next);
    update(this.body, next.childNodes);
    this.root.classList.toggle("han-live", Boolean(onStrike));
    this.#marks = findAll(this.body, MARKS);
    this.#point(this.#marks.find((mark) => mark === this.#pointed) ?? null);
  }

  /** @param {HTMLElement | null} mark */
  #point(mark) {
    const { tip } = this;
    this.#pointed = mark;
    for (const old of findAll(this.body, ".han-pointed")) old.classList.remove("han-pointed");
    tip.hidden = !mark;
    if (!mark) return;

    const [start, end] = spanOf(mark);
    for (const other of this.#marks) {
      const [from, to] = spanOf(other);
      const overlaps = from < end && start < to && isBlock(other) === isBlock(mark);
      if (overlaps) other.classList.add("han-pointed");
    }
    tip.textContent = mark.dataset.tip ?? "";
    if (this.#onStrike) {
      tip.append(
        html("small", {}, `${this.#verb} to ${isStruck(mark) ? "restore" : "strike out"}`),
      );
    }
    const frame = this.root.getBoundingClientRect();
    const box = mark.getClientRects()[0] ?? frame;
    const left = box.left + box.width / 2 - tip.offsetWidth / 2 - frame.left;
    const above = box.top - tip.offsetHeight - 6;
    tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${(above < HEADER_HEIGHT ? box.bottom + 6 : above) - frame.top}px`;
  }

  /** @param {HTMLElement} mark @param {KeyboardEvent} event */
  #press(mark, event) {
    const marks = this.#marks;
    const rows = findAll(this.body, ".han-row");
    const enter = (/** @type {number} */ at) => rows[at] && findAll(rows[at], MARKS)[0].focus();
    const row = rows.findIndex((each) => each.contains(mark));
    const at = marks.indexOf(mark);
    const strike = () => this.#onStrike?.(spanOf(mark));
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowRight: () => marks[at + 1]?.focus(),
      ArrowLeft: () => marks[at - 1]?.focus(),
      ArrowDown: () => enter(row + 1),
      ArrowUp: () => enter(mark === findAll(rows[row], MARKS)[0] ? row - 1 : row),
      Enter: strike,
      " ": strike,
      Escape: () => this.#point(null),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

/**
 * Words that are still there keep their colour, or a column would flash white at every key.
 * @param {HTMLElement} oldColumn @param {HTMLElement} column
 */
function keepShades(oldColumn, column) {
  const [old, marks] = [oldColumn, column].map((each) => findAll(each, MARKS));
  for (const [at, mark] of marks.entries()) {
    const twin = [old[at], old[at + old.length - marks.length]].find(
      (each) => each?.textContent === mark.textContent,
    );
    if (!twin || isStruck(mark) || isStruck(twin)) continue;
    mark.className = twin.className;
    mark.setAttribute("style", twin.getAttribute("style") ?? ""); // to the letter, or it is restyled
  }
}

/**
 * The old notes and the old scales of effects hold their place, faded, until the new ones come.
 * @param {HTMLElement} body @param {DocumentFragment} next
 */
function keepNotes(body, next) {
  const [old, ramps] = [body, next].map((each) => findAll(each, ".han-ramp:has(.han-plus)"));
  for (const [at, ramp] of ramps.entries()) ramp.replaceWith(old[at]?.cloneNode(true) ?? ramp);
  for (const note of findAll(next, ".han-note")) note.remove();
  for (const { textContent } of findAll(body, ".han-note")) {
    next.append(html("p", { class: "han-note han-waiting" }, textContent));
  }
}
