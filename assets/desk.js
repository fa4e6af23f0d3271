// The main page, after tab.js and heatmap.js. It keeps no state of its own: a control notes an
// action with the tab, and all that is drawn comes from the tab's view or the server's answer to it.

const TEXT_ACTIONS = ["type", "example", "open", "undo", "arrive"];
const desks = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".desk");
  if (!desks.has(root)) desks.set(root, new Desk(root));
  const desk = desks.get(root);
  tab.channels.desk = desk.channel = setStateValue;
  desk.receive(data);
  return () => desk.close();
}

class Desk {
  parts = {};
  drawn = new Map();
  mounted = new AbortController();

  constructor(root) {
    this.root = root;
    for (const part of root.querySelectorAll("[data-part]")) this.parts[part.dataset.part] = part;
    this.fields = Object.fromEntries([...root.querySelectorAll("[name]")].map((field) => [field.name, field]));
    this.heatmap = new Heatmap(this.parts.heatmap);
    this.wireBox();
    this.wireButtons();
    this.wireFields();

    // Leaving the box sends its text. Were the answer drawn under a pressed pointer, the button
    // would move away before the click was complete.
    const options = { signal: this.mounted.signal, capture: true };
    addEventListener("pointerdown", ({ target }) => (this.pressed = !!target.closest?.(".desk button")), options);
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.pressed && setTimeout(() => this.release()), options);
    }
    tab.onchange = this.follow = () => this.showView();
    this.showView();
  }

  close() {
    this.mounted.abort();
    this.heatmap.close();
    if (tab.onchange !== this.follow) return; // another desk has taken over
    tab.onchange = () => {};
    tab.wanted = [];
    delete tab.channels.desk;
    tab.resend();
    if (tab.actions.length) tab.flush();
  }

  wireBox() {
    const { box } = this.parts;
    const holdsExample = () => (tab.actions.findLast(({ kind }) => TEXT_ACTIONS.includes(kind))?.kind ?? (tab.view?.example && "example")) === "example";
    box.oninput = ({ inputType }) => {
      tab.note("type", box.value);
      if (inputType === "insertFromPaste" || inputType === "insertFromDrop") tab.flush();
    };
    box.onblur = () => tab.flush();
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      tab.flush();
    };
    // An example gives way to whatever is pasted or typed. A second click edits it.
    box.onpaste = box.onfocus = () => {
      if (holdsExample()) box.select();
    };
    box.onmousedown = (event) => {
      if (!holdsExample() || document.activeElement === box || event.offsetY > box.clientHeight - 16) return;
      event.preventDefault(); // it would put the caret in place of the selection
      box.focus();
    };
  }

  wireButtons() {
    const { parts } = this;
    const clicks = {
      explain: () => tab.flush(),
      undo: () => tab.act("undo"),
      restore: () => tab.act("set", { struck: [] }),
      lead: () => tab.act("lead", this.content.offer),
      close: () => tab.act("set", { saved: null }),
      open: () => parts.file.click(),
      share: () => this.want("link"),
      copy: () => this.copyLink(),
      examples: ({ target }) => target.matches("button") && tab.act("example", target.value),
      formats: ({ target }) => target.matches("button") && this.want(target.value),
      more: () => this.showOptions(parts.options.hidden),
    };
    for (const [name, click] of Object.entries(clicks)) parts[name].onclick = click;
    parts.file.onchange = () => {
      const [file] = parts.file.files;
      if (file) this.open(file);
      parts.file.value = "";
    };
  }

  wireFields() {
    for (const [name, field] of Object.entries(this.fields)) {
      const isNumber = field.type === "number" || name === "page";
      const value = () => (field.value === "" ? null : isNumber ? Math.round(field.value) : field.value);
      field.oninput = () => tab.note("set", { [name]: value() });
      field.onchange = () => tab.flush();
    }
  }

  open(file) {
    const largest = this.content?.largest ?? Infinity;
    if (file.size > largest) {
      const line = `${file.name} is over ${largest / 1e6} MB, the most that the page opens. Use han draw.`;
      return this.showNotices([["warning", line]]);
    }
    const reader = new FileReader();
    reader.onload = () => tab.act("open", [file.name, reader.result.split(",")[1] ?? ""]);
    reader.readAsDataURL(file);
  }

  want(kind) {
    if (!tab.wanted.includes(kind)) tab.wanted = [...tab.wanted, kind];
    this.parts.remark.hidden = true;
    tab.flush();
    this.showView();
  }

  receive(data) {
    this.held = data;
    if (!this.pressed) this.release();
  }

  release() {
    const data = this.held;
    this.pressed = this.held = null;
    if (!data) return;
    tab.hear(data.reply);
    if (data.content) {
      [this.content, this.answered] = [data.content, data.reply];
      this.showContent(data.content);
      this.deliver(data.content.parcels);
    }
    this.showView();
  }

  // Whether the picture is of the text in the box.
  get current() {
    return this.answered?.view.text === tab.text && !tab.waitsFor("open", "undo");
  }

  showView() {
    const { parts, root } = this;
    const { view } = tab;
    if (parts.box.value !== tab.text.replace(/\r\n?/g, "\n")) {
      parts.box.value = tab.text;
      if (document.activeElement === parts.box) parts.box.onfocus();
    }
    for (const chip of parts.examples.querySelectorAll("button")) chip.ariaPressed = chip.value === tab.text;
    for (const button of parts.formats.children) button.ariaBusy = tab.wanted.includes(button.value);
    for (const [name, field] of Object.entries(this.fields)) {
      if (field.type === "number" && field === document.activeElement) continue;
      field.value = tab.field(name) ?? "";
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
    parts.undo.hidden = !view?.previous;
    parts.undo.textContent = `Undo: back to “${view?.previous?.text.trim().slice(0, 80)}”`;
    parts.restore.hidden = !view?.struck.length;
    parts.share.disabled = !!view?.saved;
    parts.close.hidden = !view?.saved || !view.checkpoints.length;
    parts.close.textContent = `Explain this text with ${view?.checkpoints.join(", ")}`;
    parts.shared.hidden = !this.shared || tab.actions.length > 0 || this.shared !== JSON.stringify(view);
    root.classList.toggle("stale", !this.current);
    root.classList.toggle("saved", !!view?.saved);
    root.ariaBusy = !this.answered || tab.actions.length > 0 || tab.wanted.length > 0;
  }

  showContent({ examples, notices, offer, answer, formats }) {
    const { parts, fields } = this;
    parts.loading.hidden = true;
    this.fill(parts.examples, examples, () => [
      element("span", { textContent: "Examples" }),
      ...examples.map(([textContent, value]) => element("button", { textContent, value })),
    ]);
    this.fill(parts.formats, formats, () => formats.map(([value, textContent]) => element("button", { textContent, value })));
    const unkept = ["warning", "This browser won't let the tab keep your text, so a reload would lose it."];
    this.showNotices(tab.kept ? notices : [...notices, unkept]);
    parts.offer.hidden = !offer;
    parts.offer.firstChild.textContent = `Another checkpoint can read this text.`;
    parts.lead.textContent = `Read it with ${offer}`;
    parts.answer.hidden = parts.reading.hidden = parts.downloads.hidden = !answer;
    if (!answer) return this.heatmap.show("");

    this.root.dataset.columns = answer.columns;
    this.root.classList.toggle("wordy", answer.wordy);
    this.root.style.setProperty("--verdicts", answer.columns);
    for (const name of ["verdicts", "odds"]) {
      if (this.changed(parts[name], answer[name])) parts[name].innerHTML = answer[name];
    }
    const strike = (span) => this.current && tab.act("strike", span);
    this.heatmap.show(answer.heatmap, this.answered.view.saved ? null : strike);
    parts.effects.hidden = !answer.effects;
    parts.paging.hidden = answer.pages.length < 2;
    parts.paging.firstChild.textContent = answer.paging;
    this.offerIn(fields.page, answer.pages);
    this.offerIn(fields.label, [["", "the verdict"], ...answer.labels]);
    this.offerIn(fields.true_label, [["", "Not shown"], ...answer.labels]);
    fields.first.max = fields.last.max = fields.last.placeholder = answer.sentences;
    if (["first", "last", "true_label", "width"].some((name) => tab.field(name) !== null)) this.showOptions(true);
  }

  showNotices(notices) {
    const notice = ([kind, textContent]) => element("p", { className: kind, role: kind === "note" ? "note" : "alert", textContent });
    this.fill(this.parts.notices, notices, () => notices.map(notice));
  }

  showOptions(open) {
    this.parts.options.hidden = !open;
    this.parts.more.ariaExpanded = open;
  }

  offerIn(select, choices) {
    this.fill(select, choices, () => choices.map(([value, text]) => new Option(text, value)));
  }

  // Only what has changed is drawn again, so that focus and an open list stay as they are.
  fill(parent, source, children) {
    if (this.changed(parent, JSON.stringify(source))) parent.replaceChildren(...children());
  }

  changed(part, source) {
    const before = this.drawn.get(part);
    this.drawn.set(part, source);
    return before !== source;
  }

  deliver(parcels) {
    const { parts } = this;
    if (tab.actions.length) return tab.wanted.length && tab.flush(); // these are of an older view
    const come = tab.wanted.filter((kind) => kind in parcels);
    for (const { link, name, type, content, remark } of come.map((kind) => parcels[kind])) {
      if (content) save(name, type, content);
      if (remark) Object.assign(parts.remark, { hidden: false, textContent: remark });
      if (link) {
        parts.link.textContent = link;
        parts.copy.textContent = "Copy";
        this.shared = JSON.stringify(tab.view);
        tab.showAddress(link);
      }
    }
    if (!come.length) return;
    tab.wanted = tab.wanted.filter((kind) => !come.includes(kind));
    tab.flush();
  }

  async copyLink() {
    const { link, copy } = this.parts;
    getSelection().selectAllChildren(link);
    // Without TLS there is no clipboard to write to.
    const written = await navigator.clipboard?.writeText(link.textContent).then(() => true, () => false);
    copy.textContent = written ? "Copied" : "Selected: now copy it";
  }
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function save(name, type, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
