// The text box of the main page and the lab, with its examples, its Undo, and the notices under it.

/** @import { Follower } from "./follower.js" */
import { find, html, parsed, setText, targetOf, update } from "./dom.js";
import { tab } from "./tab.js";
import { examplesFor, replaced, typed, undone } from "./view.js";

/** @typedef {[kind: "error" | "warning" | "note", text: string]} Notice */

const MARKUP = `
  <div class="composer">
    <textarea dir="auto" aria-label="Review" placeholder="Paste or type a review"></textarea>
    <div class="composer-foot">
      <button class="quiet accent" data-part="undo" hidden></button>
      <button class="quiet" data-part="clear">Clear</button>
    </div>
  </div>
  <div class="examples" role="group" aria-label="Examples"></div>`;
const RESIZE_CORNER = 16; // pixels
const LATE = 300; // milliseconds

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} unmounted
 * @param {HTMLElement[]} buttons more for the box's foot
 */
export function startEditor(root, unmounted, ...buttons) {
  root.replaceChildren(parsed(MARKUP));
  find(root, ".composer-foot").prepend(...buttons);
  const box = find(root, "textarea", HTMLTextAreaElement);
  const [undo, clear] = [find(root, '[data-part="undo"]'), find(root, '[data-part="clear"]')];
  const examples = find(root, ".examples");

  // An example gives way to whatever is pasted or typed. A second click edits it.
  const selectExample = () => {
    if (tab.view.origin === "example") box.select();
  };
  box.addEventListener("focus", selectExample);
  box.addEventListener("paste", selectExample);
  box.addEventListener("mousedown", (event) => {
    const resizing = event.offsetY > box.clientHeight - RESIZE_CORNER;
    if (tab.view.origin !== "example" || box.matches(":focus") || resizing) return;
    event.preventDefault(); // it would put the caret in place of the selection
    box.focus();
  });
  box.addEventListener("input", (event) => {
    // "Read it all" lasts while a text is edited, and ends when another is pasted.
    const isNew = !box.value || (event instanceof InputEvent && /Paste|Drop/.test(event.inputType));
    tab.change({ ...typed(tab.view, box.value), verbatim: tab.view.verbatim && !isNew });
  });

  undo.addEventListener("click", () => tab.change(undone(tab.view)));
  clear.addEventListener("click", () => {
    tab.change(replaced(tab.view, { text: "" }));
    box.focus();
  });
  examples.addEventListener("click", (event) => {
    const text = targetOf(event, "button")?.getAttribute("value");
    if (text) tab.change(replaced(tab.view, { text, origin: "example" }));
  });

  // A paste with no field in focus can only be meant for the box.
  /** @param {ClipboardEvent} event */
  const pasteAnywhere = (event) => {
    const [target] = event.composedPath();
    const isField =
      target instanceof Element && target.matches("textarea, [type=number], [type=text]");
    const text = event.clipboardData?.getData("text/plain");
    if (isField || !text) return;
    event.preventDefault();
    tab.change(replaced(tab.view, { text: text.replace(/\r\n?/g, "\n") }));
  };
  document.addEventListener("paste", pasteAnywhere, { signal: unmounted });

  closeConnectionDialog(box, unmounted);

  tab.onChange(() => {
    const { view } = tab;
    // Setting the value would reset the caret, the box's own undo, and an input method's word.
    if (box.value !== view.text.replace(/\r\n?/g, "\n")) {
      box.value = view.text;
      if (box.matches(":focus")) selectExample();
    }
    const previous = view.aside.at(-1);
    undo.hidden = !previous;
    setText(undo, `Undo: back to “${previous?.text.trim().slice(0, 80)}”`);
    const chips = examplesFor(view, tab.catalog).map(([title, value]) =>
      html("button", { value, "aria-pressed": String(value === view.text) }, title),
    );
    update(examples, [html("span", {}, "Examples"), ...chips]);
  }, unmounted);
}

/**
 * When the server has been away for two seconds, Streamlit covers the page with a dialog that takes
 * the keyboard in the middle of a word. Our notice says the same, so that is closed before it shows.
 * @param {HTMLElement} box @param {AbortSignal} signal
 */
function closeConnectionDialog(box, signal) {
  let wasTyping = false;
  /** @param {FocusEvent} event */
  const note = ({ relatedTarget }) => {
    wasTyping = relatedTarget instanceof Element && relatedTarget.matches('[role="dialog"]');
  };
  const watcher = new MutationObserver(() => {
    const dialog = document.querySelector('[role="dialog"]');
    if (dialog?.textContent.startsWith("Connection error")) dialog.querySelector("button")?.click();
    if (dialog || !wasTyping) return;
    wasTyping = false;
    box.focus({ preventScroll: true }); // Streamlit would too, but a few keys later
  });
  box.addEventListener("focusout", note, { signal });
  watcher.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => watcher.disconnect());
}

/**
 * What is old fades only if the new is late, so that typing does not flicker. A delayed CSS
 * transition would do that too, but makes the browser repaint the whole answer at every key.
 * @param {HTMLElement} root @param {string} name the class that it has once the new is late
 */
export function fader(root, name) {
  let timer = 0;
  return (/** @type {boolean} */ isOld) => {
    if (isOld) timer ||= setTimeout(() => root.classList.add(name), LATE);
    else {
      clearTimeout(timer);
      timer = 0;
      root.classList.remove(name);
    }
  };
}

/** Call this where the text can't be read: another checkpoint's example gives way to this one's. */
export function useReadableExample() {
  const examples = examplesFor(tab.view, tab.catalog).map(([, text]) => text);
  if (tab.view.origin === "example" && !examples.includes(tab.view.text)) {
    tab.change({ ...typed(tab.view, examples[0]), origin: "example" });
  }
}

/**
 * @param {HTMLElement} place
 * @param {Pick<Follower<object, any>, "isAway" | "refusal">} follower
 * @param {Notice[]} ofTheAnswer
 */
export function showNotices(place, { isAway, refusal }, ofTheAnswer) {
  /** @type {Notice[]} */
  const notices = refusal ? [["error", refusal]] : [...ofTheAnswer];
  if (isAway) {
    const line = "The server can't be reached, so the verdict here is old. Your text is safe,";
    notices.unshift(["warning", `${line} and the page will catch up by itself.`]);
  }
  for (const line of tab.problems) notices.push(["warning", line]);
  if (!tab.isStored) {
    const line = "This browser won't let the tab keep your text, so a reload would lose it.";
    notices.push(["warning", line]);
  }
  update(
    place,
    notices.map(([kind, text]) =>
      html("p", { class: kind, role: kind === "note" ? "note" : "alert" }, text),
    ),
  );
}
