// The lab: the text box, the tabs, and the one question whose answer the open part draws.

/** @import { Component } from "../scripts/dom.js" */
/** @import { Notice } from "../scripts/editor.js" */
/** @import { Catalog } from "../scripts/view.js" */
import { find, findAll, html, mounted, targetOf, update } from "../scripts/dom.js";
import { fader, showNotices, startEditor, useReadableExample } from "../scripts/editor.js";
import { Follower } from "../scripts/follower.js";
import { startPasted } from "../scripts/pasted.js";
import { takeFirstVersionEdits } from "../scripts/storage.js";
import { tab } from "../scripts/tab.js";
import { followTheme } from "../scripts/theme.js";
import { withStrikes } from "../scripts/view.js";
import { setEdits, startChange } from "./change.js";
import { startFollow } from "./follow.js";
import { startLearn } from "./learn.js";
import { changeLab } from "./parts.js";

/**
 * An empty text has no identity. Otherwise the asked part is there, or comes with the next stage.
 * @typedef {object} Answer
 * @property {string} [identity]
 * @property {boolean} [readable]
 * @property {Notice[]} notices
 * @property {import("../scripts/pasted.js").Pasted} [pasted]
 * @property {import("../scripts/follower.js").Stage[]} next
 * @property {import("./steps.js").Trace} [follow]
 * @property {import("./change.js").Outcome} [change]
 * @property {import("./learn.js").Learning} [learn]
 */

function question() {
  const { text, struck, verbatim, checkpoints, edits, lab } = tab.view;
  const [checkpoint = ""] = checkpoints;
  const place = lab.part === "follow" && { sentence: lab.sentence ?? 0, word: lab.word };
  const edited = lab.part === "change" && { edits: edits[checkpoint] };
  return { text, struck, verbatim, checkpoint, part: lab.part, ...place, ...edited };
}

/** What the main page struck out, with a button to restore each. @param {HTMLElement} place */
function showStrikes(place) {
  const { text, struck } = tab.view;
  const characters = struck.length ? [...text] : [];
  const buttons = struck.map(([start, end], at) => {
    const words = characters.slice(start, end).join("");
    return html(
      "button",
      { value: at, "aria-label": `Restore ${words}` },
      html("s", {}, words),
      "×",
    );
  });
  place.hidden = !struck.length;
  const all = html("button", { value: "all", class: "quiet accent" }, "Restore all");
  update(place, [html("span", {}, "Struck out, so not read"), ...buttons, all]);
}

/** @param {HTMLElement} list */
function startTabs(list) {
  const tabs = [...list.querySelectorAll("button")];
  for (const [at, button] of tabs.entries()) {
    button.onclick = () => changeLab({ part: button.value });
    button.onkeydown = ({ key }) => {
      const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = tabs[(at + step) % tabs.length];
      next.click();
      next.focus();
    };
  }
  return () => {
    for (const button of tabs) {
      const isOpen = button.value === tab.view.lab.part;
      [button.ariaSelected, button.tabIndex] = [String(isOpen), isOpen ? 0 : -1];
    }
  };
}

export default mounted((root, unmounted) => {
  /** @type {Follower<ReturnType<typeof question>, Answer>} */
  const follower = new Follower("lab", question, receive, unmounted);
  const [strikes, panels] = [find(root, ".lab-struck"), findAll(root, '[role="tabpanel"]')];
  const readsThisText = () => {
    const [drawn, now] = [follower.latest?.question, question()].map((each) =>
      JSON.stringify([each?.text, each?.struck, each?.verbatim, each?.checkpoint]),
    );
    return drawn === now;
  };
  const showPasted = startPasted(find(root, ".pasted"));
  const fade = fader(root, "old");
  const showTabs = startTabs(find(root, ".lab-tabs"));
  const follow = startFollow(find(root, "#follow"), unmounted);
  const change = startChange(find(root, "#change"), readsThisText, question);
  const learn = startLearn(find(root, "#learn"), unmounted);
  /** @type {Answer | undefined} */
  let drawn;

  for (const each of [root, ...panels]) followTheme(each, unmounted);
  startEditor(find(root, ".ask"), unmounted);
  strikes.onclick = (event) => {
    const chosen = targetOf(event, "button")?.getAttribute("value");
    const kept = tab.view.struck.filter((_, at) => chosen !== "all" && at !== Number(chosen));
    if (chosen) tab.change(withStrikes(tab.view, kept));
  };

  function receive() {
    const { latest, refusal } = follower;
    const answer = latest?.answer;
    showPasted(refusal ? null : answer?.pasted, latest?.question.text);
    const panel = find(
      root,
      `#${refusal ? tab.view.lab.part : (latest?.question.part ?? "follow")}`,
    );
    if (refusal || (answer && !answer.identity)) find(panel, ".answered").hidden = true;
    else if (answer && answer !== drawn) {
      drawn = answer;
      if (answer.follow || answer.change || answer.learn) find(panel, ".answered").hidden = false;
      if (answer.follow) follow.draw(answer.follow);
      if (answer.change) change.draw(answer.change);
      if (answer.learn) learn.draw(answer.learn);
      const kept = follower.isCurrent && takeFirstVersionEdits(answer.identity ?? "");
      if (kept) setEdits(kept);
      if (follower.isCurrent && !answer.readable) useReadableExample();
    }
    showState();
  }

  function showState() {
    root.ariaBusy = String(follower.isBusy);
    fade(follower.isBusy);
    showNotices(find(root, ".notices"), follower, follower.latest?.answer.notices ?? []);
  }

  tab.onChange(() => {
    follower.update();
    showTabs();
    showStrikes(strikes);
    for (const panel of panels) panel.hidden = panel.id !== tab.view.lab.part;
    if (tab.view.lab.part === "change") change.paint();
    if (tab.view.lab.part === "learn") learn.paint();
    else learn.stop();
    showState();
  }, unmounted);

  return (/** @type {Component<Catalog>} */ { data }) => tab.arrive(data);
}, ".lab-page");
