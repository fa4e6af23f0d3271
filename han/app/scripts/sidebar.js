// The sidebar's controls. They show the tab's view and change it, and keep nothing themselves.

/** @import { Component } from "./dom.js" */
/** @import { Catalog, View } from "./view.js" */
import { find, html, mounted, setText, update } from "./dom.js";
import { tab } from "./tab.js";
import { ledBy, MOST_CHECKPOINTS } from "./view.js";

/**
 * @typedef {object} Data
 * @property {Catalog} catalog
 * @property {boolean} compare
 * @property {boolean} shading
 * @property {string[] | null} known on a page that Python draws, the checkpoints that it has used
 */

const REPORT_AGAIN = 1000; // milliseconds

/** @type {Record<string, (view: View, input: HTMLInputElement) => Partial<View>>} */
const CHANGES = {
  checkpoint: (view, { value }) => ledBy(view, value),
  compare: (view, { value, checked }) => ({
    checkpoints: [
      ...view.checkpoints.filter((name) => name !== value),
      ...(checked ? [value] : []),
    ],
  }),
  method: (view, { type, value, checked }) => {
    const stays = (/** @type {string} */ name) =>
      type === "checkbox" && view.methods.includes(name);
    const all = tab.catalog.methods.map(([name]) => name);
    const methods = all.filter((name) => (name === value ? checked : stays(name)));
    return { methods: methods.length ? methods : ["attention"] };
  },
  shading: (_, { value }) => ({ shading: value }),
  scale: (_, { value }) => ({ scale: value }),
};

/** @param {HTMLElement} root @param {Data} data */
function draw(root, { compare, shading }) {
  const { view, catalog } = tab;
  const saved = shading && view.saved ? tab.drawable : null;
  const columns = (saved ?? view).checkpoints.length;
  const [first, ...others] = view.checkpoints;
  // One whose file is gone stays listed while it is chosen.
  const names = [...new Set([...catalog.checkpoints.map(({ name }) => name), ...view.checkpoints])];
  const group = (/** @type {string} */ name) => find(root, `[data-group="${name}"]`);

  /** @param {string} name @param {string} type @param {string[]} values */
  const offer = (name, type, values) =>
    update(
      find(group(name), ".list"),
      values.map((value) => html("label", {}, html("input", { type, name, value }), value)),
    );
  offer("checkpoint", "radio", names);
  offer(
    "compare",
    "checkbox",
    names.filter((name) => name !== first),
  );
  update(
    find(group("method"), ".list"),
    catalog.methods.map(([value, text, about]) => {
      const isOffered = tab.drawable?.methods.includes(value) ?? true;
      const disabled = !isOffered && !view.methods.includes(value);
      const input = { type: columns > 1 ? "radio" : "checkbox", name: "method", value, disabled };
      const title = disabled ? `${saved ? "This figure" : "A chosen model"} lacks this.` : about;
      return html("label", { title }, html("input", input), text);
    }),
  );
  const about = catalog.checkpoints.find(({ name }) => name === first)?.about ?? "";
  setText(find(group("checkpoint"), ".about"), about);
  const source = `${view.saved?.[0]}, drawn from what ${saved?.checkpoints.join(" and ")} found.`;
  setText(find(group("saved"), ".about"), source);
  setText(find(group("method"), "small"), columns > 1 ? "" : "tick several to compare");

  const shown = {
    checkpoint: !saved && names.length > 0,
    compare: !saved && compare && names.length > 1,
    saved: Boolean(saved),
    method: shading,
    shading: shading && view.methods.includes("attention"),
    scale: shading,
  };
  for (const [name, isShown] of Object.entries(shown)) group(name).hidden = !isShown;

  /** @type {Record<string, string[]>} */
  const chosen = {
    checkpoint: [first],
    compare: others,
    method: view.methods,
    shading: [view.shading],
    scale: [view.scale],
  };
  for (const input of root.querySelectorAll("input")) {
    const { name, value } = input;
    input.checked = chosen[name].includes(value);
    if (name === "compare") input.disabled = !input.checked && columns >= MOST_CHECKPOINTS;
  }
  find(root, 'label:has([name="shading"][value="difference"])').hidden = columns !== 2;
}

export default mounted((root, unmounted) => {
  /** @type {Component<Data>} */
  let component;
  let timer = 0;

  // Streamlit drops what is sent while it changes page or reconnects, so this repeats.
  function report() {
    const { known } = component.data;
    const { checkpoints } = tab.view;
    clearTimeout(timer);
    if (!known || unmounted.aborted || JSON.stringify(known) === JSON.stringify(checkpoints))
      return;
    component.setStateValue("report", { checkpoints, time: Date.now() });
    timer = setTimeout(report, REPORT_AGAIN);
  }

  root.addEventListener(
    "change",
    ({ target }) => {
      if (target instanceof HTMLInputElement) tab.change(CHANGES[target.name](tab.view, target));
    },
    { signal: unmounted },
  );
  tab.onChange(() => {
    draw(root, component.data);
    report();
  }, unmounted);

  return (/** @type {Component<Data>} */ next) => {
    component = next;
    tab.arrive(next.data.catalog);
  };
}, ".choices");
