// Change the attention. The sliders move at once; the verdict is the server's, for the newest edit.

/** @import { Edit, Edits } from "../scripts/view.js" */
/** @import { Sentence, Verdict } from "./parts.js" */
import { download, fill, find, findAll, html, targetOf, update } from "../scripts/dom.js";
import { messageOf, post } from "../scripts/server.js";
import { tab } from "../scripts/tab.js";
import { fixed } from "./numbers.js";
import { changeLab, showVerdict } from "./parts.js";

/**
 * @typedef {object} Outcome from `Reading.outcome` in reading.py
 * @property {Verdict} before
 * @property {Verdict} after
 * @property {Sentence[]} sentences
 * @property {number[]} weights the sentences', after the edits
 * @property {number[][]} word_weights
 * @property {keyof typeof OUTCOMES} state
 * @property {string} change
 * @property {string | null} survival
 * @property {string[][]} table
 */

/** @typedef {"sentences" | "words"} Level */

const WORDS_IN_A_TITLE = 40;
const OUTCOMES = {
  own: "Drag any weight.",
  holds: "The verdict holds.",
  flips: "The verdict changes.",
  unread: "There is no verdict to change.",
};
const UNMEASURED =
  "To measure how often this checkpoint's verdict survives, run “han evaluate FILE --explanations --record” on it.";

/** @returns {Edits} */
const edits = () => tab.view.edits[tab.view.checkpoints[0]] ?? {};

/** Each checkpoint keeps its own. @param {Edits} next */
export function setEdits(next) {
  tab.change({ edits: { ...tab.view.edits, [tab.view.checkpoints[0]]: next } });
}

/**
 * One weight set, and the others sharing what is left as they did before.
 * @param {number[]} weights @param {number} at @param {number} value
 */
function dragged(weights, at, value) {
  const rest = weights.reduce((sum, weight, other) => sum + (other === at ? 0 : weight), 0);
  return weights.map((weight, other) => {
    const share = rest > 0 ? weight / rest : 1 / (weights.length - 1);
    return other === at ? value : (1 - value) * share;
  });
}

/** @param {string} name @param {HTMLElement} title @param {number} at @param {boolean} single */
function slider(name, title, at, single) {
  const range = { type: "range", min: 0, max: 100, step: "any", disabled: single && "" };
  return html(
    "div",
    { class: "lab-weight", "data-at": at },
    title,
    html("input", { ...range, "aria-label": `Weight of ${name}` }),
    html("span", {}),
    html("button", { class: "lab-only", "aria-label": `Only ${name}` }, "only this"),
  );
}

/** @param {Sentence} sentence @param {number[]} weights */
function shadedWords({ words, spaced }, weights) {
  const shown = weights.slice(0, WORDS_IN_A_TITLE).flatMap((weight, at) => {
    const style = `--s:${Math.min(1.4 * weight, 0.7)}`;
    return [spaced[at] && " ", html("span", { style }, words[at])];
  });
  return html("bdi", {}, shown, words.length > WORDS_IN_A_TITLE && " …");
}

/**
 * @param {HTMLElement} root
 * @param {() => boolean} readsThisText whether the sliders are of the text in the box
 * @param {() => object} question
 */
export function startChange(root, readsThisText, question) {
  const listOf = (/** @type {Level} */ level) => find(root, `[data-level="${level}"] .lab-weights`);
  /** @type {Outcome} */
  let outcome;
  /** The weights as a drag began, so that going to 1 and back restores their shares. @type {number[] | null} */
  let dragStart = null;
  const drawn = new WeakMap();

  /** Whether `element` shows something other than `source`. @param {Element} element @param {unknown} source */
  function differs(element, source) {
    const [before, now] = [drawn.get(element), JSON.stringify(source)];
    drawn.set(element, now);
    return before !== now;
  }

  function chosen() {
    const own = outcome.sentences.map(({ weight }) => weight);
    return Math.min(tab.view.lab.sentence ?? own.indexOf(Math.max(...own)), own.length - 1);
  }

  /** @param {number} at */
  const wordEdit = (at) => edits().words?.[at] ?? edits().all_words ?? "own";

  /** Dragged weights are known before the server answers. @param {Level} level */
  function weightsOf(level, sentence = chosen()) {
    const edit = level === "words" ? wordEdit(sentence) : edits().sentences;
    if (Array.isArray(edit) && readsThisText()) return edit;
    return level === "words" ? outcome.word_weights[sentence] : outcome.weights;
  }

  /** @param {string | undefined} scope @param {Edit} edit */
  function apply(scope, edit) {
    const old = edits();
    if (scope === "all") setEdits({ sentences: edit, all_words: edit });
    else if (scope === "sentences") setEdits({ ...old, sentences: edit });
    else setEdits({ ...old, words: { ...old.words, [chosen()]: edit } });
  }

  /** @param {Level} level @param {number[]} own */
  function paintSliders(level, own) {
    const rows = listOf(level).children;
    for (const [at, weight] of weightsOf(level).entries()) {
      if (!differs(rows[at], [weight, own[at]])) continue;
      const input = find(rows[at], "input", HTMLInputElement);
      fill(input, { style: `--at:${weight};--own:${own[at]}`, "aria-valuetext": fixed(weight) });
      input.valueAsNumber = 100 * weight;
      find(rows[at], ":scope > span").textContent = fixed(weight);
    }
  }

  function paint() {
    if (!outcome) return;
    const { sentences } = outcome;
    const [at, { words, weights }] = [chosen(), sentences[chosen()]];
    if (differs(listOf("sentences"), sentences.length)) {
      const rows = sentences.map((_, n) =>
        slider(`sentence ${n + 1}`, html("button", { class: "lab-title" }), n, !sentences[1]),
      );
      listOf("sentences").replaceChildren(...rows);
    }
    if (differs(listOf("words"), words)) {
      const rows = words.map((word, n) =>
        slider(`word ${n + 1}, ${word}`, html("bdi", { title: word }, word), n, words.length < 2),
      );
      listOf("words").replaceChildren(...rows);
    }
    find(root, '[data-level="words"] h2').textContent = `Words of sentence ${at + 1}`;
    for (const [n, title] of findAll(root, ".lab-title").entries()) {
      const shades = weightsOf("words", n);
      title.ariaPressed = String(n === at);
      title.classList.toggle("edited", wordEdit(n) !== "own");
      if (!differs(title, [sentences[n].words, shades.map((weight) => fixed(weight))])) continue;
      update(title, [new Text(`${n + 1}. `), shadedWords(sentences[n], shades)]);
    }
    paintSliders(
      "sentences",
      sentences.map(({ weight }) => weight),
    );
    paintSliders("words", weights);
  }

  function showEvidence() {
    const { survival, table } = outcome;
    const measured = find(root, '[data-part="measured"]');
    if (!differs(measured, [survival, table])) return;
    find(root, '[data-part="survival"]').textContent = survival ?? UNMEASURED;
    measured.hidden = !table.length;
    const rows = table.map((cells, row) =>
      html(
        "tr",
        {},
        cells.map((cell) => html(row ? "td" : "th", {}, cell)),
      ),
    );
    find(measured, "table").replaceChildren(...rows);
  }

  /** @param {Event} event @returns {[Level, number]} */
  function placeOf(event) {
    const level = /** @type {Level} */ (targetOf(event, "[data-level]")?.dataset.level);
    return [level, Number(targetOf(event, "[data-at]")?.dataset.at)];
  }

  root.oninput = (event) => {
    if (!(event.target instanceof HTMLInputElement)) return;
    const [level, at] = placeOf(event);
    if (!readsThisText()) {
      event.target.valueAsNumber = 100 * weightsOf(level)[at];
      return;
    }
    dragStart ??= weightsOf(level);
    apply(level, dragged(dragStart, at, event.target.valueAsNumber / 100));
  };
  for (const type of ["change", "pointerdown", "focusout"]) {
    root.addEventListener(type, () => {
      dragStart = null;
    });
  }
  root.onclick = (event) => {
    const [level, at] = placeOf(event);
    const preset = targetOf(event, "[data-scope] button")?.getAttribute("value");
    const scope = targetOf(event, "[data-scope]")?.dataset.scope;
    if (preset === "shuffled") apply(scope, { seed: Math.floor(Math.random() * 1e9) });
    if (preset === "uniform" || preset === "own") apply(scope, preset);
    if (targetOf(event, ".lab-title")) changeLab({ sentence: at, word: 0 });
    if (targetOf(event, ".lab-only") && readsThisText()) {
      apply(
        level,
        weightsOf(level).map((_, other) => Number(other === at)),
      );
    }
  };
  find(root, '[data-part="save"]').onclick = async () => {
    const remark = find(root, ".warning");
    remark.hidden = true;
    try {
      download("attention.svg", (await post("lab-figure", question())).content);
    } catch (error) {
      [remark.hidden, remark.textContent] = [false, messageOf(error)];
    }
  };

  return {
    paint,
    /** @param {Outcome} next */
    draw(next) {
      outcome = next;
      showVerdict(find(root, '[data-verdict="before"]'), next.before);
      showVerdict(find(root, '[data-verdict="after"]'), next.after);
      root.dataset.state = next.state;
      find(root, ".lab-outcome b").textContent = OUTCOMES[next.state];
      find(root, ".lab-outcome p span").textContent =
        next.state === "own" ? "Can you change the verdict?" : next.change;
      showEvidence();
      paint();
    },
  };
}
