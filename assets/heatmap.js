// Makes the heatmap of han/render/html.py live: numbers on hover, tap or focus; the same word
// marked in every column; and striking out. Spans are only compared, never used to index text.

const views = new WeakMap();
const MARKS = "[data-span]";
const spanOf = (mark) => mark.dataset.span.split("-").map(Number);
const isBlock = (mark) => mark.classList.contains("han-block");

export default function ({ data, parentElement, setTriggerValue }) {
  if (!views.has(parentElement)) views.set(parentElement, new View(parentElement));
  views.get(parentElement).show(data, setTriggerValue);
}

class View {
  constructor(parent) {
    this.root = parent.querySelector(".han");
    this.body = parent.querySelector(".han-body");
    this.tip = parent.querySelector(".han-tip");
    this.clicks = []; // sent, but not yet acknowledged: a newer trigger replaces an older one
    this.marks = [];

    const on = (type, handle) =>
      this.body.addEventListener(type, (event) => handle(event.target.closest(MARKS), event));
    on("pointerover", (mark, event) => event.pointerType === "touch" || this.point(mark));
    on("pointerleave", (_, event) => event.pointerType === "touch" || this.point(null));
    on("focusin", (mark) => this.point(mark));
    on("focusout", () => this.point(null));
    on("pointerdown", (mark, event) => {
      // On a touch screen the first tap shows the numbers, and the second strikes.
      this.onlyLooking = event.pointerType === "touch" && mark !== this.pointed;
    });
    on("click", (mark) => {
      const selecting = !document.getSelection().isCollapsed;
      if (this.onlyLooking) this.point(mark);
      else if (mark && !selecting) this.strike(mark);
    });
    on("keydown", (mark, event) => mark && this.press(mark, event));
  }

  show(data, send) {
    Object.assign(this, { data, send });
    this.clicks = this.clicks.filter((click) => click.id > data.acknowledged);
    this.root.classList.toggle("han-live", data.strikable);
    const background = getComputedStyle(this.root).getPropertyValue("--st-background-color");
    this.root.dataset.theme = isDark(background) ? "dark" : "light";
    if (data.html === this.html) return;

    const focused = this.marks.indexOf(this.root.getRootNode().activeElement);
    this.point(null);
    this.body.innerHTML = this.html = data.html;
    this.marks = [...this.body.querySelectorAll(MARKS)];
    for (const mark of this.marks) {
      mark.tabIndex = -1;
      mark.role = data.strikable ? "button" : "note";
      mark.setAttribute(isBlock(mark) ? "aria-label" : "aria-description", mark.dataset.tip);
      if (data.strikable) mark.ariaPressed = mark.classList.contains("han-struck");
    }
    // The first block and the first word are tab stops; the arrow keys reach the rest.
    for (const mark of this.marks.slice(0, 2)) mark.tabIndex = 0;
    this.marks[focused]?.focus({ preventScroll: true });
  }

  point(mark) {
    this.pointed = mark;
    for (const old of this.body.querySelectorAll(".han-pointed")) old.classList.remove("han-pointed");
    this.tip.hidden = !mark;
    if (!mark) return;

    const [start, end] = spanOf(mark);
    for (const other of this.marks) {
      const [from, to] = spanOf(other);
      if (from < end && start < to && isBlock(other) === isBlock(mark)) other.classList.add("han-pointed");
    }
    this.tip.textContent = mark.dataset.tip.replaceAll(" · ", "\n").replace(/^./gm, (c) => c.toUpperCase());
    if (this.data.strikable) {
      const hint = this.tip.appendChild(document.createElement("small"));
      hint.textContent = mark.classList.contains("han-struck") ? "Click to restore" : "Click to strike out";
    }
    const frame = this.root.getBoundingClientRect();
    const box = mark.getClientRects()[0];
    const left = box.left + box.width / 2 - this.tip.offsetWidth / 2 - frame.left;
    const above = box.top - this.tip.offsetHeight - 6;
    this.tip.style.left = `${Math.max(0, Math.min(left, frame.width - this.tip.offsetWidth))}px`;
    this.tip.style.top = `${(above < 64 ? box.bottom + 6 : above) - frame.top}px`;
  }

  strike(mark) {
    if (!this.data.strikable) return;
    const id = Math.max(this.data.acknowledged, this.clicks.at(-1)?.id ?? 0) + 1;
    this.clicks.push({ id, span: spanOf(mark), text: this.data.text });
    this.send("clicks", [...this.clicks]);
  }

  press(mark, event) {
    const blocks = this.marks.filter(isBlock);
    const row = blocks.indexOf(mark.closest(".han-row").firstElementChild);
    const at = this.marks.indexOf(mark);
    const actions = {
      ArrowRight: () => this.marks[at + 1]?.focus(),
      ArrowLeft: () => this.marks[at - 1]?.focus(),
      ArrowDown: () => blocks[row + 1]?.focus(),
      ArrowUp: () => blocks[isBlock(mark) ? row - 1 : row]?.focus(),
      Enter: () => this.strike(mark),
      " ": () => this.strike(mark),
      Escape: () => this.point(null),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

function isDark(colour) {
  const hex = /^#([0-9a-f]{2})([0-9a-f]{2})([0-9a-f]{2})/i.exec(colour.trim());
  if (!hex) return matchMedia("(prefers-color-scheme: dark)").matches;
  return hex.slice(1).reduce((sum, part) => sum + parseInt(part, 16), 0) < 384;
}
