// The browser's half of han/view/visit.py. It keeps, in the tab's own storage, the last view that
// the server told it and each action since, and sends those until it hears that they are applied.

const STORE = "han-view";
const [PATIENCE, FILE_PATIENCE] = [3_000, 30_000]; // milliseconds before a message is sent again
const LINKED = ["text", "checkpoint", "shading", "scale", "struck", "label", "true_label", "sentences", "width"];

class Tab {
  view = null;
  actions = [];
  wanted = []; // downloads that have been asked for and have not come
  token = null; // the server's name for this visit
  channels = {}; // a mounted component's way to the server
  lastId = 0;
  sentId = 0;
  attempts = 0;
  sent = "";
  addressed = null; // the view that the address stands for, as JSON
  onchange = () => {};

  constructor() {
    try {
      const kept = JSON.parse(sessionStorage.getItem(STORE));
      if (kept) [this.view, this.actions] = [kept.view, kept.actions];
    } catch {} // the browser forbids storage
    // Back may return to a link that the view has since moved on from.
    addEventListener("popstate", () => setTimeout(() => this.tidyAddress()));
  }

  // A field as it will be once the server has caught up.
  get text() {
    return this.actions.findLast(({ kind }) => kind === "type" || kind === "example")?.value ?? this.view?.text ?? "";
  }

  field(name) {
    const action = this.actions.findLast(({ kind, value }) => kind === "set" && name in value);
    return action ? action.value[name] : this.view?.[name];
  }

  waitsFor(...kinds) {
    return this.actions.some(({ kind }) => kinds.includes(kind));
  }

  // Note an action. It leaves with the next `flush`.
  note(kind, value = null) {
    // Of a run of typing only the last text matters.
    if (kind === "type" && this.actions.at(-1)?.kind === "type") this.actions.pop();
    this.actions.push({ id: ++this.lastId, kind, value });
    this.keep();
    this.tidyAddress();
    this.onchange();
  }

  act(kind, value) {
    this.note(kind, value);
    this.flush();
  }

  flush() {
    const message = { token: this.token, actions: this.actions, wanted: this.wanted };
    const summary = `${this.token} ${this.lastId} ${this.wanted}`;
    const send = this.channels.desk ?? this.channels.tab;
    if (!this.token || !send || summary === this.sent) return;
    this.sent = summary;
    this.sentId = this.lastId;
    send("message", { ...message, attempt: ++this.attempts });
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.resend(), this.waitsFor("open") ? FILE_PATIENCE : PATIENCE);
  }

  // Streamlit drops what is sent while the page is changing, or the connection is down.
  resend() {
    if (!this.wanted.length && !this.actions.some(({ id }) => id <= this.sentId)) return;
    this.sent = "";
    this.flush();
  }

  hear({ token, version, applied, view }) {
    if (token !== this.token) return this.introduce(token, applied);
    if (!view || version <= this.version) return;
    const arriving = this.waitsFor("arrive");
    Object.assign(this, { version, view, actions: this.actions.filter(({ id }) => id > applied) });
    if (arriving && !this.waitsFor("arrive")) this.addressed = JSON.stringify(view);
    this.keep();
    this.tidyAddress();
    this.onchange();
  }

  // A reload, or a new server: it is given the view, what has been done since, and the address.
  introduce(token, applied) {
    const since = this.actions.filter(({ kind }) => kind !== "resume" && kind !== "arrive");
    const actions = [{ kind: "resume", value: this.view ?? {} }, ...since, { kind: "arrive", value: location.search }];
    Object.assign(this, { token, version: -1, lastId: applied });
    this.actions = actions.map((action) => ({ ...action, id: ++this.lastId }));
    this.flush();
  }

  keep() {
    const lessFiles = (key, value) => (key === "saved" ? null : value);
    const actions = this.actions.filter(({ kind }) => !["resume", "arrive", "open"].includes(kind));
    this.kept = [null, lessFiles].some((replacer) => {
      try {
        sessionStorage.setItem(STORE, JSON.stringify({ view: this.view, actions }, replacer));
        return true;
      } catch {} // full, or forbidden
    });
  }

  showAddress(link) {
    this.addressed = JSON.stringify(this.view);
    history.replaceState(history.state, "", link);
  }

  // An address that no longer tells the truth would win over the kept view on a reload.
  tidyAddress() {
    const address = new URL(location);
    if (!LINKED.some((name) => address.searchParams.has(name))) return;
    if (!this.token || this.waitsFor("arrive")) return;
    if (!this.actions.length && JSON.stringify(this.view) === this.addressed) return;
    for (const name of LINKED) address.searchParams.delete(name);
    history.replaceState(history.state, "", address);
  }
}

// Each component is a module of its own, and they share one tab.
const tab = (globalThis.hanTab ??= new Tab());
