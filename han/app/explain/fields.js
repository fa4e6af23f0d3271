// The main page's lists and number fields. Each is named for the field of the view that it sets.

/** @import { Drawn } from "./explain.js" */
import { find, html, setText, update } from "../scripts/dom.js";
import { tab } from "../scripts/tab.js";
import { partsOf } from "./question.js";

const OPTIONS = /** @type {const} */ (["first", "last", "true_label", "width", "title"]);
const NAMES = /** @type {const} */ ([...OPTIONS, "label", "page"]);
const LARGEST = 1e9;

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startFields(root, unmounted) {
  const part = partsOf(root);
  let caption = "";
  /** @param {string} name */
  const field = (name) =>
    /** @type {HTMLInputElement | HTMLSelectElement} */ (find(root, `[name="${name}"]`));

  for (const name of NAMES) {
    const input = field(name);
    input.oninput = () => {
      const number = Math.max(-LARGEST, Math.min(Math.round(Number(input.value)), LARGEST));
      const value = input.type === "number" || name === "page" ? number : input.value;
      tab.change({ [name]: input.value === "" ? null : value });
    };
  }

  const parts = [...part("options").querySelectorAll("fieldset input")].filter(
    (each) => each instanceof HTMLInputElement,
  );
  for (const box of parts) {
    box.oninput = () =>
      tab.change({ omit: parts.filter((each) => !each.checked).map((each) => each.value) });
  }

  /** @param {boolean} open */
  function showOptions(open) {
    part("options").hidden = !open;
    part("more").ariaExpanded = String(open);
    show();
  }
  part("more").onclick = () => showOptions(part("more").ariaExpanded !== "true");

  function show() {
    for (const name of NAMES) {
      const [input, value] = [field(name), String(tab.view[name] ?? "")];
      const isBeingTyped = input.type === "number" && input.matches(":focus");
      if (input.value !== value && !isBeingTyped) input.value = value;
    }
    for (const box of parts) box.checked = !tab.view.omit.includes(box.value);
    part("captioned").hidden = !caption;
    setText(part("caption"), part("options").hidden ? "" : caption);
  }

  // The options open when a link, a file or a reload brings some, and otherwise only by hand.
  let hadOptions = false;
  tab.onChange(() => {
    const hasOptions = OPTIONS.some((name) => name !== "true_label" && tab.view[name] !== null);
    if (hasOptions && !hadOptions) showOptions(true);
    hadOptions = hasOptions;
    show();
  }, unmounted);

  return {
    /** @param {Drawn} drawn */
    offer(drawn) {
      const { labels, pages, paging, sentences } = drawn;
      /** @type {Record<string, [string | number, string][]>} */
      const lists = {
        page: pages,
        label: [["", "the rating"], ...labels],
        true_label: [["", "Not shown"], ...labels],
      };
      for (const [name, choices] of Object.entries(lists)) {
        update(
          field(name),
          choices.map(([value, text]) => html("option", { value }, text)),
        );
      }
      caption = drawn.caption;
      part("paging").hidden = pages.length < 2;
      setText(find(part("paging"), "span"), paging);
      for (const name of ["first", "last"]) field(name).setAttribute("max", String(sentences));
      show();
    },
  };
}
