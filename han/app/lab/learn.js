// Watch it learn. Every snapshot's heatmap is here already, so sliding asks nothing of the server.

import { fill, find, html, svg } from "../scripts/dom.js";
import { Heatmap } from "../scripts/heatmap.js";
import { tab } from "../scripts/tab.js";
import { changeLab, onWidth, showVerdict } from "./parts.js";

/**
 * @typedef {object} Measures
 * @property {number} seen reviews
 * @property {number | null} accuracy
 * @property {number} top_share of the attention, on the top tenth of words
 * @property {string} heatmap
 * @property {number} words
 * @property {number} drawn
 * @typedef {import("./parts.js").Verdict & Measures} Frame
 * @typedef {{frames: Frame[], run: string, bundled: boolean}} Learning
 */

const CHART_HEIGHT = 110;
const FRAME_MILLISECONDS = 900;
const BUNDLED =
  "This checkpoint has no snapshots beside it, so this is a small bundled run on English reviews of clothing.";
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @param {number | null} share */
const asPercent = (share) => (share === null ? "?" : `${Math.round(100 * share)}%`);

/** @param {Frame[]} frames @param {number} now @param {number} width */
function chart(frames, now, width) {
  const x = (/** @type {number} */ at) => (width * at) / (frames.length - 1);
  const y = (/** @type {number} */ share) => 3 + CHART_HEIGHT * (1 - share);
  /** @param {"accuracy" | "top_share"} name @param {string} hue */
  function series(name, hue) {
    const points = frames.flatMap(({ [name]: share }, at) =>
      share === null ? [] : [{ cx: x(at), cy: y(share), isNow: at === now }],
    );
    const line = points.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
    const dots = points.map(({ cx, cy, isNow }) =>
      svg("circle", { cx, cy, r: isNow ? 5.5 : 3, class: isNow && "now" }),
    );
    return svg("g", { class: hue }, svg("polyline", { class: "line", points: line }), dots);
  }
  return svg(
    "svg",
    { width, height: CHART_HEIGHT + 6, "aria-hidden": "true" },
    [0, 0.5, 1].flatMap((share) => [
      svg("path", { class: "rule", d: `M0 ${y(share)}h${width}` }),
      svg(
        "text",
        { class: "muted", x: -10, y: y(share) + 4, "text-anchor": "end" },
        asPercent(share),
      ),
    ]),
    svg("path", { class: "rule", d: `M${x(now)} 3v${CHART_HEIGHT + 10}` }),
    series("top_share", "han-minus"),
    series("accuracy", "han-word"),
  );
}

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startLearn(root, unmounted) {
  const [slider, play] = [find(root, "input", HTMLInputElement), find(root, "button")];
  const heatmap = new Heatmap(find(root, ".lab-heatmap"), unmounted);
  /** @type {Learning} */
  let learning;
  let timer = 0;
  const last = () => learning.frames.length - 1;
  const now = () => Math.min(tab.view.lab.snapshot, last());

  function paint() {
    if (!learning) return;
    const { frames, run, bundled } = learning;
    const [at, frame, place] = [now(), frames[now()], find(root, ".lab-chart")];
    place.replaceChildren(chart(frames, at, place.clientWidth)); // first, since it measures the page
    const stops = frames.map(({ seen }, n) =>
      html("span", { class: n === at && "now" }, seen < 1000 ? `${seen}` : compact.format(seen)),
    );
    find(root, ".lab-stops").replaceChildren(...stops);
    const excerpt = `It read all ${frame.words.toLocaleString("en")} words. These are the first ${frame.drawn}.`;
    const facts = {
      run: `The run “${run}”, snapshot ${at + 1} of ${frames.length}`,
      seen: frame.seen ? `After ${frame.seen.toLocaleString("en")} reviews` : "Untrained",
      accuracy: asPercent(frame.accuracy),
      top_share: asPercent(frame.top_share),
      excerpt: frame.words > frame.drawn ? excerpt : "",
      bundled: bundled ? BUNDLED : "",
    };
    for (const [name, text] of Object.entries(facts)) {
      find(root, `[data-fact="${name}"]`).textContent = text;
    }
    const spoken = `${facts.seen}, ${facts.accuracy} accurate`;
    fill(slider, { max: last(), style: `--at:${at / last()}`, "aria-valuetext": spoken });
    slider.valueAsNumber = at;
    showVerdict(find(root, "[data-verdict]"), frame);
    heatmap.show(frame.heatmap);
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  play.onclick = () => {
    if (timer) return stop();
    play.textContent = "Pause";
    timer = setInterval(() => {
      changeLab({ snapshot: Math.min(now() + 1, last()) });
      if (now() === last()) stop();
    }, FRAME_MILLISECONDS);
    changeLab({ snapshot: now() === last() ? 0 : now() + 1 });
    // On a phone, the heatmap may start below the screen.
    if (heatmap.root.getBoundingClientRect().bottom > innerHeight) {
      find(root, ".lab-run").scrollIntoView({ block: "start" });
    }
  };
  slider.oninput = () => {
    stop();
    changeLab({ snapshot: slider.valueAsNumber });
  };
  unmounted.addEventListener("abort", stop);
  onWidth(root, paint, unmounted);

  return {
    paint,
    stop,
    /** @param {Learning} next */
    draw(next) {
      learning = next;
      paint();
    },
  };
}
