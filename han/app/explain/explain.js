// The main page: sends the whole view after every change, and draws the newest answer.

/** @import { Component } from "../scripts/dom.js" */
/** @import { Notice } from "../scripts/editor.js" */
/** @import { Span } from "../scripts/strikes.js" */
/** @import { Catalog } from "../scripts/view.js" */
import { find, html, mounted, parsed, setText, update } from "../scripts/dom.js";
import { fader, showNotices, startEditor, useReadableExample } from "../scripts/editor.js";
import { Follower } from "../scripts/follower.js";
import { Heatmap } from "../scripts/heatmap.js";
import { startPasted } from "../scripts/pasted.js";
import { standsInBoth, toggled } from "../scripts/strikes.js";
import { tab } from "../scripts/tab.js";
import { followTheme } from "../scripts/theme.js";
import { ledBy, withStrikes } from "../scripts/view.js";
import { startCard } from "./card.js";
import { startDownloads } from "./downloads.js";
import { startFields } from "./fields.js";
import { startFlip } from "./flip.js";
import { partsOf, question } from "./question.js";
import { startSaved } from "./saved.js";

/**
 * @typedef {object} Drawn from answer.py; its markup is escaped there
 * @property {string[]} verdicts one for each model
 * @property {string[]} odds
 * @property {number[]} unheard the models that are still reading
 * @property {string} heatmap
 * @property {number[]} waiting the columns whose shades are on their way
 * @property {string} breakdown
 * @property {boolean} is_weighing whether some model's breakdown is on its way
 * @property {string[]} remarks
 * @property {string} curves
 * @property {string} caption
 * @property {import("../scripts/pasted.js").Pasted} pasted
 * @property {number} columns
 * @property {boolean} wordy
 * @property {string[]} flippable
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
 * @property {typeof tab.drawable} drawable
 * @property {Drawn | null} drawn
 * @property {import("../scripts/follower.js").Stage[]} next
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

  const showCard = startCard(root, unmounted, strike);
  const showPasted = startPasted(find(root, ".pasted"));
  const [fadeAll, fadeMissing] = [fader(root, "old"), fader(root, "slow")];
  const offerFlips = startFlip(root, unmounted);
  /** @type {Answer | null | undefined} */
  let received;
  let drawnText = "";

  for (const each of [root, part("curves")]) followTheme(each, unmounted);
  startEditor(find(root, ".ask"), unmounted, saved.button);
  offer.onclick = () => tab.change(ledBy(tab.view, offer.value));
  part("restore").onclick = () => tab.change(withStrikes(tab.view, []));
  part("back").onclick = () => tab.change({ methods: ["attention"] });
  part("methods").onclick = () => {
    const isComparing = tab.view.checkpoints.length > 1; // columns are then models, by one method
    tab.change({ methods: isComparing ? ["shapley"] : tab.drawable?.methods });
  };

  /** What is drawn may be a few keys behind the box. @param {Span} span @param {string} text */
  function strike(span, text) {
    const { view } = tab;
    if (view.saved || !(text === view.text || standsInBoth(span, text, view.text))) return;
    tab.change(withStrikes(view, toggled(view.text, view.struck, span)));
  }

  /** @param {Drawn | null} drawn @param {string} text @param {boolean} isWhole */
  function draw(drawn, text, isWhole) {
    for (const name of ["answer", "reading", "downloads"]) part(name).hidden = !drawn;
    showPasted(drawn?.pasted, text);
    drawnText = text;
    if (!drawn) return heatmap.show("");
    const checkpoints = drawn.verdicts.length;
    Object.assign(root.dataset, { checkpoints, columns: drawn.columns });
    root.style.setProperty("--verdicts", String(checkpoints));
    root.classList.toggle("wordy", drawn.wordy);
    const onStrike = (/** @type {Span} */ span) => strike(span, drawnText);
    heatmap.show(drawn.heatmap, tab.view.saved ? null : onStrike, drawn.waiting);
    showCard(drawn, text);
    // The last curves stay, faded, until the next have come.
    const awaitsCurves = !drawn.curves && !isWhole && drawn.columns > checkpoints;
    part("curves").classList.toggle("late", awaitsCurves);
    if (!awaitsCurves) update(part("curves"), parsed(drawn.curves).childNodes);
    offerFlips(drawn.flippable);
    fields.offer(drawn);
  }

  /** What the answer says about the view itself. @param {Answer} answer */
  function heed({ dropped, unread, drawable }) {
    const names = Object.keys(dropped);
    if (names.length) {
      const problems = [...tab.problems, ...Object.values(dropped)];
      tab.change(Object.fromEntries(names.map((name) => [name, null])), problems);
    }
    if (unread) useReadableExample();
    if (JSON.stringify(drawable) !== JSON.stringify(tab.drawable)) {
      tab.drawable = drawable;
      tab.announce();
    }
  }

  /** With only slow models chosen, the old picture stays until one of them has read the text. */
  const isUnheard = () => Boolean(received && !received.drawn && received.next.length);

  function receive() {
    const answer = follower.refusal ? null : follower.latest?.answer;
    if (answer !== received) {
      received = answer;
      const text = follower.latest?.question.view.text ?? "";
      if (!isUnheard()) draw(answer?.drawn ?? null, text, !answer?.next.length);
      part("loading").hidden = true;
      part("offer").hidden = !answer?.offer;
      offer.value = answer?.offer ?? "";
      setText(offer, `Read it with ${offer.value}`);
      downloads.warnOfWidth(answer?.width ?? "");
      if (answer && follower.isCurrent) heed(answer);
    }
    showState();
  }

  function showState() {
    const { struck, methods, saved: file } = tab.view;
    const isOfEffects = String(methods) !== "attention";
    root.ariaBusy = String(follower.isBusy);
    fadeAll(!follower.isCurrent || follower.isAway || isUnheard());
    fadeMissing(follower.isBusy);
    root.classList.toggle("saved", Boolean(file));
    root.classList.toggle("of-effects", isOfEffects);
    // It keeps its room, or the first strike could move the words down a line.
    part("restore").style.visibility = struck.length && !file ? "" : "hidden";
    for (const name of ["effects", "back"]) part(name).hidden = !isOfEffects || Boolean(file);
    part("methods").hidden = isOfEffects || Boolean(file);
    showNotices(find(root, ".notices"), follower, follower.latest?.answer.notices ?? []);
    const slow = [...follower.running.values()].filter(({ share }) => share !== null);
    update(
      part("progress"),
      slow.map(({ lane, title, share }) =>
        html(
          "label",
          {},
          lane && html("b", {}, lane),
          `${title}…`,
          html("progress", { value: share || undefined }),
        ),
      ),
    );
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
