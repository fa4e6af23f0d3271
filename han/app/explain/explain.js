// The main page: sends the whole view after every change, and draws the newest answer.

/** @import { Component } from "../scripts/dom.js" */
/** @import { Notice } from "../scripts/editor.js" */
/** @import { Span } from "../scripts/strikes.js" */
/** @import { Catalog } from "../scripts/view.js" */
import { find, mounted, parsed, setText, update } from "../scripts/dom.js";
import { fadeIfLate, showNotices, startEditor, useReadableExample } from "../scripts/editor.js";
import { Heatmap } from "../scripts/heatmap.js";
import { Follower } from "../scripts/server.js";
import { standsInBoth, toggled } from "../scripts/strikes.js";
import { tab } from "../scripts/tab.js";
import { followTheme } from "../scripts/theme.js";
import { ledBy, METHODS, withStrikes } from "../scripts/view.js";
import { startDownloads } from "./downloads.js";
import { startFields } from "./fields.js";
import { startFlip } from "./flip.js";
import { partsOf, question } from "./question.js";
import { startSaved } from "./saved.js";

/**
 * @typedef {object} Drawn from answer.py; its markup is escaped there
 * @property {string} verdicts
 * @property {string} odds
 * @property {string} heatmap
 * @property {string} curves
 * @property {number[]} waiting
 * @property {number} checkpoints
 * @property {number} columns
 * @property {boolean} wordy
 * @property {boolean} can_flip
 * @property {number} sentences
 * @property {[string, string][]} labels
 * @property {[number, string][]} pages
 * @property {string} paging
 */

/**
 * @typedef {object} Answer
 * @property {Notice[]} notices
 * @property {Record<string, string>} dropped fields of the view that can't be used, and why
 * @property {string} width what is wrong with it
 * @property {boolean} unread
 * @property {string | null} offer
 * @property {typeof tab.savedFigure} saved
 * @property {Drawn | null} drawn
 * @property {number | null} next_stage
 */

/** @typedef {{catalog: Catalog, formats: [string, string][], largest: number}} Data */

export default mounted((root, unmounted) => {
  const part = partsOf(root);
  /** @type {Follower<ReturnType<typeof question>, Answer>} */
  const follower = new Follower("picture", question, receive, unmounted);
  const heatmap = new Heatmap(part("heatmap"), unmounted);
  const saved = startSaved(root, unmounted);
  const fields = startFields(root, unmounted);
  const downloads = startDownloads(root, unmounted);
  const offer = find(part("offer"), "button", HTMLButtonElement);

  for (const each of [root, part("curves")]) followTheme(each, unmounted);
  startEditor(find(root, ".ask"), unmounted, saved.button);
  startFlip(root, unmounted);
  offer.onclick = () => tab.change(ledBy(tab.view, offer.value));
  part("restore").onclick = () => tab.change(withStrikes(tab.view, []));
  part("why").onclick = () => tab.change({ methods: METHODS });

  /** The heatmap may be a few keys behind the box. @param {Span} span */
  function strike(span) {
    const { view } = tab;
    const drawn = follower.latest?.question.view.text ?? "";
    if (view.saved || !(drawn === view.text || standsInBoth(span, drawn, view.text))) return;
    tab.change(withStrikes(view, toggled(view.text, view.struck, span)));
  }

  /** @param {Drawn | null} drawn */
  function draw(drawn) {
    for (const name of ["answer", "reading", "downloads"]) part(name).hidden = !drawn;
    if (!drawn) return heatmap.show("");
    Object.assign(root.dataset, { checkpoints: drawn.checkpoints, columns: drawn.columns });
    root.style.setProperty("--verdicts", String(drawn.checkpoints));
    root.classList.toggle("wordy", drawn.wordy);
    update(part("verdicts"), parsed(drawn.verdicts).childNodes);
    update(part("odds"), parsed(drawn.odds).childNodes);
    heatmap.show(drawn.heatmap, follower.latest?.answer.saved ? null : strike, drawn.waiting);
    // The last curves stay, faded, until the next have come.
    const awaitsCurves = !drawn.curves && Boolean(follower.latest?.answer.next_stage);
    part("curves").classList.toggle("late", awaitsCurves);
    if (!awaitsCurves) update(part("curves"), parsed(drawn.curves).childNodes);
    part("flip").toggleAttribute("disabled", !drawn.can_flip);
    fields.offer(drawn);
  }

  /** What the answer says about the view itself. @param {Answer} answer */
  function heed({ dropped, unread, saved: held }) {
    const names = Object.keys(dropped);
    if (names.length) {
      const problems = [...tab.problems, ...Object.values(dropped)];
      tab.change(Object.fromEntries(names.map((name) => [name, null])), problems);
    }
    if (unread) useReadableExample();
    if (JSON.stringify(held) !== JSON.stringify(tab.savedFigure)) {
      tab.savedFigure = held;
      tab.announce();
    }
  }

  function receive() {
    const answer = follower.refusal ? null : follower.latest?.answer;
    part("loading").hidden = true;
    draw(answer?.drawn ?? null);
    part("offer").hidden = !answer?.offer;
    offer.value = answer?.offer ?? "";
    setText(offer, `Read it with ${offer.value}`);
    downloads.warnOfWidth(answer?.width ?? "");
    if (answer && follower.isCurrent) heed(answer);
    showState();
  }

  function showState() {
    const { struck, methods, checkpoints, saved: file } = tab.view;
    const isOfEffects = String(methods) !== "attention";
    root.ariaBusy = String(follower.isBusy);
    fadeIfLate(root, !follower.isCurrent || follower.isAway);
    root.classList.toggle("saved", Boolean(file));
    // Beside several checkpoints it is alone in its row, and a new row would move the words.
    part("restore").hidden = Boolean(file) || (!struck.length && checkpoints.length < 2);
    part("restore").toggleAttribute("disabled", !struck.length);
    part("effects").hidden = !isOfEffects || Boolean(file);
    part("why").hidden = isOfEffects || checkpoints.length > 1 || Boolean(file);
    part("flip").hidden = checkpoints.length > 1 || Boolean(file);
    showNotices(find(root, ".notices"), follower, follower.latest?.answer.notices ?? []);
  }

  tab.onChange(() => {
    follower.update();
    showState();
  }, unmounted);

  return (/** @type {Component<Data>} */ { data }) => {
    saved.largest = data.largest;
    downloads.offer(data.formats);
    tab.arrive(data.catalog);
  };
}, ".explain");
