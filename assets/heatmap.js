// Makes the heatmap of han/render/html.py live: numbers on hover, tap or focus; the same word
// marked in every column; and striking out. Spans are only compared, never used to index text.

const MARKS = "[data-span]";
const spanOf = (mark) => mark.dataset.span.split("-").map(Number);
const isBlock = (mark) => mark.classList.contains("han-block");
const describe = (mark) => mark.setAttribute(isBlock(mark) ? "aria-label" : "aria-description", mark.dataset.tip);

class Heatmap {
  marks = [];
  verb = "Click";

  constructor(root) {
    this.root = root;
    root.classList.add("han");
    root.innerHTML = '<div class="han-body"></div><div class="han-tip" hidden></div>';
    [this.body, this.tip] = root.children;
    this.follow = () => (root.dataset.theme = document.documentElement.dataset.theme);
    addEventListener("han-theme", this.follow);
    this.follow();

    const on = (type, handle) =>
      this.body.addEventListener(type, (event) => handle(event.target.closest(MARKS), event));
    on("pointerover", (mark, event) => {
      this.verb = event.pointerType === "touch" ? "Tap again" : "Click";
      if (event.pointerType !== "touch") this.point(mark);
    });
    on("pointerleave", (_, event) => event.pointerType === "touch" || this.point(null));
    on("focusin", (mark) => {
      if (mark?.matches(":focus-visible")) this.verb = "Press Enter";
      this.point(mark);
    });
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

  close() {
    removeEventListener("han-theme", this.follow);
  }

  // With `onstrike`, which is given a span, words can be struck out.
  show(html, onstrike = null) {
    const same = html === this.html && !onstrike === !this.onstrike;
    this.onstrike = onstrike;
    if (same) return;

    this.root.classList.toggle("han-live", !!onstrike);
    const focused = this.marks.indexOf(this.root.getRootNode().activeElement);
    this.point(null);
    this.body.innerHTML = this.html = html;
    this.marks = [...this.body.querySelectorAll(MARKS)];
    for (const mark of this.marks) {
      mark.tabIndex = -1;
      mark.role = onstrike ? "button" : "note";
      describe(mark);
      if (onstrike) mark.ariaPressed = mark.classList.contains("han-struck");
    }
    // The first block and the first word are tab stops; the arrow keys reach the rest.
    for (const mark of this.marks.slice(0, 2)) mark.tabIndex = 0;
    this.marks[focused]?.focus({ preventScroll: true });
  }

  // Like `show`, but boxes that hold the same words stay, so that their colours are seen to move.
  recolour(html) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const grids = [this.body, content].map((parent) => parent.querySelector(".han-grid"));
    const [old, next] = grids.map((grid) => [...(grid?.querySelectorAll("*") ?? [])]);
    if (old.length !== next.length || grids[0].textContent !== grids[1].textContent) return this.show(html);

    this.html = html;
    this.point(null);
    next.forEach((part, at) => {
      for (const { name, value } of part.attributes) {
        if (name !== "tabindex" && old[at].getAttribute(name) !== value) old[at].setAttribute(name, value);
      }
    });
    this.marks.forEach(describe);
    for (const part of [...this.body.children]) if (part !== grids[0]) part.remove();
    const around = [...content.children];
    grids[0].before(...around.slice(0, around.indexOf(grids[1])));
    grids[0].after(...around.slice(around.indexOf(grids[1]) + 1));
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
    if (this.onstrike) {
      const hint = this.tip.appendChild(document.createElement("small"));
      hint.textContent = `${this.verb} to ${mark.classList.contains("han-struck") ? "restore" : "strike out"}`;
    }
    const frame = this.root.getBoundingClientRect();
    const box = mark.getClientRects()[0];
    const left = box.left + box.width / 2 - this.tip.offsetWidth / 2 - frame.left;
    const above = box.top - this.tip.offsetHeight - 6;
    this.tip.style.left = `${Math.max(0, Math.min(left, frame.width - this.tip.offsetWidth))}px`;
    this.tip.style.top = `${(above < 64 ? box.bottom + 6 : above) - frame.top}px`;
  }

  strike(mark) {
    this.onstrike?.(spanOf(mark));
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
