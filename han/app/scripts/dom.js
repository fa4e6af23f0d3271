// Building and updating elements. Anyone's text enters the page as text nodes only.

/** @typedef {Node | string | false | 0 | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * What Streamlit gives a component each time it draws it.
 * @template Data
 * @typedef {object} Component
 * @property {Data} data
 * @property {HTMLElement | ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes those that are undefined or false are left out
 * @param {(Child | Child[])[]} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Child | Child[])[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/**
 * The element that must be there.
 * @template {Element} [E=HTMLElement]
 * @param {ParentNode} parent @param {string} selector @param {new () => E} [kind]
 * @returns {E}
 */
export function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}.`);
  return /** @type {E} */ (found);
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
export function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export function targetOf(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {string} markup from our server, which has escaped every text in it */
export function parsed(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/**
 * Gives `parent` these children, but keeps each element that is already in its place. So a button
 * that is being pressed is still there for the release, and the focus stays where it was.
 * @param {Element} parent @param {Iterable<Node>} children
 */
export function update(parent, children) {
  const [old, wanted] = [[...parent.childNodes], [...children]];
  for (const [at, next] of wanted.entries()) {
    const kept = old[at];
    if (!kept) parent.append(next);
    else if (kept.nodeName !== next.nodeName) kept.replaceWith(next);
    else if (kept instanceof Element && next instanceof Element) updateElement(kept, next);
    else if (kept.nodeValue !== next.nodeValue) kept.nodeValue = next.nodeValue;
  }
  for (const surplus of old.slice(wanted.length)) surplus.remove();
}

/**
 * Setting `textContent` removes a node, and at any removal Chromium ends the step that Ctrl+Z would
 * undo in the box. @param {Element} element @param {string} text
 */
export function setText(element, text) {
  update(element, [new Text(text)]);
}

/** @param {Element} kept @param {Element} next */
function updateElement(kept, next) {
  for (const name of kept.getAttributeNames()) {
    if (!next.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name) ?? "";
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  update(kept, next.childNodes);
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Streamlit calls a component again for each new `data`. This calls `start` for the first only.
 * @template Data
 * @param {(root: HTMLElement, unmounted: AbortSignal) => (component: Component<Data>) => void} start
 *   returns what to do with each `data`
 * @param {string} selector finds the root in the component's HTML; with none, a root is made
 */
export function mounted(start, selector = "") {
  /** @type {WeakMap<Node, {life: AbortController, receive: (component: Component<Data>) => void}>} */
  const running = new WeakMap();
  return (/** @type {Component<Data>} */ component) => {
    const parent = component.parentElement;
    let instance = running.get(parent);
    if (!instance || instance.life.signal.aborted) {
      const root = selector ? find(parent, selector) : parent.appendChild(html("div", {}));
      const life = new AbortController();
      root.hidden = false; // the HTML comes before the script, and its buttons would be dead
      instance = { life, receive: start(root, life.signal) };
      running.set(parent, instance);
    }
    instance.receive(component);
    const { life } = instance;
    return () => life.abort();
  };
}
