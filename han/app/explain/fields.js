// The main page's lists and number fields. Each is named for the field of the view that it sets.

/** @import { Drawn } from "./explain.js" */
import { find, html, setText, update } from "../scripts/dom.js";
import { tab } from "../scripts/tab.js";
import { partsOf } from "./question.js";

const OPTIONS = /** @type {const} */ (["first", "last", "true_label", "width"]);
const NAMES = /** @type {const} */ ([...OPTIONS, "label", "page"]);
const LARGEST = 1e9;

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startFields(root, unmounted) {
  const part = partsOf(root);
  /** @param {string} name */
  const field = (name) =>
    /** @type {HTMLInputElement | HTMLSelectElement} */ (find(root, `[name="${name}"]`));

  for (const name of NAMES) {
    const input = field(name);
    input.oninput = () => {
      const number = Math.max(-LARGEST, Math.min(Math.round(Number(input.value)), LARGEST));
      const value = name === "label" || name === "true_label" ? input.value : number;
      tab.change({ [name]: input.value === "" ? null : value });
    };
  }

  /** @param {boolean} open */
  function showOptions(open) {
    part("options").hidden = !open;
    part("more").ariaExpanded = String(open);
  }
  part("more").onclick = () => showOptions(part("more").ariaExpanded !== "true");

  function show() {
    for (const name of NAMES) {
      const [input, value] = [field(name), String(tab.view[name] ?? "")];
      const isBeingTyped = input.type === "number" && input.matches(":focus");
      if (input.value !== value && !isBeingTyped) input.value = value;
    }
  }

  // The options open when a link, a file or a reload brings some, and otherwise only by hand.
  let hadOptions = false;
  tab.onChange(() => {
    const hasOptions = OPTIONS.some((name) => tab.view[name] !== null);
    if (hasOptions && !hadOptions) showOptions(true);
    hadOptions = hasOptions;
    show();
  }, unmounted);

  return {
    /** @param {Drawn} drawn */
    offer({ labels, pages, paging, sentences }) {
      /** @type {Record<string, [string | number, string][]>} */
      const lists = {
        page: pages,
        label: [["", "the verdict"], ...labels],
        true_label: [["", "Not shown"], ...labels],
      };
      for (const [name, choices] of Object.entries(lists)) {
        update(
          field(name),
          choices.map(([value, text]) => html("option", { value }, text)),
        );
      }
      part("paging").hidden = pages.length < 2;
      setText(find(part("paging"), "span"), paging);
      for (const name of ["first", "last"]) field(name).setAttribute("max", String(sentences));
      show();
    },
  };
}
