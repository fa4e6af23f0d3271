// Watch it learn. Every snapshot's heatmap is here already, so sliding asks nothing of the server.

const CHART_HEIGHT = 110;
const SECONDS_A_FRAME = 0.9;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
const asPercent = (share) => (share === null ? "?" : `${Math.round(100 * share)}%`);

export default part((root) => {
  const find = (selector) => root.querySelector(selector);
  const [slider, play, heatmap] = [find("input"), find("button"), new Heatmap(find(".lab-heatmap"))];
  let data, timer;

  function chart(now) {
    const { frames } = data;
    const width = find(".lab-chart").clientWidth;
    const x = (at) => (width * at) / (frames.length - 1);
    const y = (share) => 3 + CHART_HEIGHT * (1 - share);
    const series = (name, hue) => {
      const points = frames.map((frame, at) => [at, frame[name]]).filter(([, share]) => share !== null);
      return svg("g", { class: hue },
        svg("polyline", { class: "line", points: points.map(([at, share]) => `${x(at)},${y(share)}`).join(" ") }),
        points.map(([at, share]) => svg("circle", { cx: x(at), cy: y(share), r: at === now ? 5.5 : 3, class: at === now && "now" })));
    };
    find(".lab-chart").replaceChildren(svg("svg", { width, height: CHART_HEIGHT + 6, "aria-hidden": "true" },
      [0, 0.5, 1].map((share) => [
        svg("path", { class: "rule", d: `M0 ${y(share)}h${width}` }),
        svg("text", { class: "muted", x: -10, y: y(share) + 4, "text-anchor": "end" }, asPercent(share)),
      ]),
      svg("path", { class: "rule", d: `M${x(now)} 3v${CHART_HEIGHT + 10}` }),
      series("focus", "han-minus"),
      series("accuracy", "han-word")));
    find(".lab-stops").replaceChildren(...frames.map(({ seen }, at) =>
      html("span", { class: at === now && "now" }, seen < 1000 ? String(seen) : compact.format(seen))));
  }

  function show() {
    const at = Number(slider.value);
    const frame = data.frames[at];
    chart(at); // first, since it measures the page
    const facts = {
      run: `The run “${data.run}”, snapshot ${at + 1} of ${data.frames.length}`,
      seen: frame.seen ? `After ${frame.seen.toLocaleString("en")} reviews` : "Untrained",
      accuracy: asPercent(frame.accuracy),
      focus: asPercent(frame.focus),
      excerpt: frame.words > frame.drawn ? `It read all ${frame.words.toLocaleString("en")} words. These are the first ${frame.drawn}.` : "",
    };
    for (const [name, text] of Object.entries(facts)) find(`[data-fact="${name}"]`).textContent = text;
    fill(slider, { style: `--at:${at / slider.max}`, "aria-valuetext": `${facts.seen}, ${facts.accuracy} accurate` }, []);
    showVerdict(find("[data-verdict]"), frame);
    heatmap.recolour(frame.heatmap);
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }

  play.onclick = () => {
    if (timer) return stop();
    if (slider.value === slider.max) slider.value = 0;
    else slider.stepUp();
    show();
    play.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) stop();
    }, 1000 * SECONDS_A_FRAME);
  };
  slider.oninput = () => {
    stop();
    show();
  };

  onWidth(root, () => chart(Number(slider.value)));
  return (next) => {
    data = next;
    slider.max = data.frames.length - 1;
    show();
  };
});
