// Follow a word: lays the steps out, and lights what is pointed at. Only turning a page asks the server.

const SIDE_BY_SIDE = 830; // pixels that a block needs for its five steps
const ROW = 21;
const sentenceText = ({ words, spaced }) => words.map((word, at) => (spaced[at] ? " " : "") + word).join("");

export default part((root, send) => {
  const find = (selector) => root.querySelector(selector);
  let data;

  function light(item) {
    for (const each of root.querySelectorAll(".pointed")) each.classList.remove("pointed");
    const sentence = item?.startsWith("word") && `sentence-${data.chosen}`;
    for (const each of root.querySelectorAll(`[data-item="${item}"], [data-item="${sentence}"]`)) {
      each.classList.add("pointed");
    }
  }

  function save(step) {
    const { count } = data.levels[step.kind === "word" ? 0 : 1];
    const rows = `${step.kind}s ${step.first + 1} to ${step.first + step.names.length} of ${count}`;
    const where = step.kind === "word" ? `, in sentence ${data.chosen + 1}` : "";
    const key = step.columns.some(({ kind }) => kind === "strip" || kind === "cell") ? " Violet is positive, and orange negative." : "";
    const caption = `${data.checkpoint}: ${rows}${where}.${key}`;
    const url = URL.createObjectURL(new Blob([slide(step, root, caption)], { type: "image/svg+xml" }));
    html("a", { href: url, download: `step-${step.number}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  }

  // The pointer and the arrow keys move one cursor over a step's numbers.
  function makeReadable(step, { element, spots, rowY, row }) {
    const rows = [...new Set(spots.map((spot) => spot.at))].sort((a, b) => a - b);
    const cellsOf = (at) =>
      spots.filter((spot) => spot.at === at).flatMap((spot) =>
        spot.values.map((_, index) => {
          const width = spot.width / spot.values.length;
          return { spot, index, width, x: spot.x + index * width };
        }));
    const cursor = element.appendChild(box(0, 0, 0, 0, "cursor", { rx: 1 }));
    let [line, place] = [rows.indexOf(0), 0];
    const isItem = () => step.names[rows[line]] !== undefined;
    const open = () => step.kind === "sentence" && isItem() && send({ sentence: step.first + rows[line] });

    function show() {
      const cells = cellsOf(rows[line]);
      const { spot, index, width, x } = cells[(place = clamp(place, 0, cells.length - 1))];
      const { at, values, name, halves } = spot;
      const which = values.length > 1 ? `[${index}]${halves ? (index < values.length / 2 ? ", forward" : ", backward") : ""}` : "";
      const owner = [...step.names, ...(step.totals ?? [])][at];
      const corner = element.getBoundingClientRect();
      fill(cursor, { x: x - 1, y: rowY(at) + 1, width: width + 2, height: row - 2 }, []);
      const heading = owner === undefined ? "" : `${shortened(owner, 260, "13px sans-serif")}\n`;
      showTip(root, `${heading}${name}${which} = ${fixed(values[index], 4)}`, corner.left + x + width / 2, corner.top + rowY(at));
      light(isItem() ? `${step.kind}-${step.first + at}` : null);
    }
    function hide() {
      cursor.setAttribute("height", 0);
      showTip(root, "");
      light(null);
    }
    function point({ clientX, clientY }) {
      const corner = element.getBoundingClientRect();
      const [x, y] = [clientX - corner.left, clientY - corner.top];
      const found = rows.findIndex((at) => rowY(at) <= y && y < rowY(at + 1));
      if (found < 0) return hide();
      line = found;
      place = cellsOf(rows[line]).findLastIndex((cell) => cell.x <= x);
      show();
      return true;
    }
    function press(event) {
      const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -1e6], End: [0, 1e6] }[event.key];
      if (event.key === "Enter") open();
      if (event.key === "Escape") hide();
      if (!move) return;
      event.preventDefault();
      line = clamp(line + move[0], 0, rows.length - 1);
      place += move[1] * (event.shiftKey ? 10 : 1);
      show();
    }
    return fill(element, {
      tabindex: 0,
      role: "application",
      "aria-label": `Step ${step.number}, ${step.title}. The arrow keys read its numbers.`,
      onpointermove: point,
      onpointerleave: (event) => event.pointerType === "mouse" && hide(),
      onclick: (event) => point(event) && open(),
      onkeydown: press,
      onblur: hide,
      onkeyup: (event) => event.key === "Tab" && show(),
    }, []);
  }

  function frame(step) {
    const arrow = svg("svg", { viewBox: "0 0 14 14" }, svg("path", { d: "M7 1.5v8M3.5 6 7 9.5 10.5 6M2 12.5h10" }));
    const purpose = `Save step ${step.number} as SVG`;
    return html(
      "figure",
      { "data-step": step.number },
      html("figcaption", {}, html("span", {}, step.number), html("b", {}, step.title),
        html("button", { title: purpose, "aria-label": purpose, onclick: () => save(step) }, arrow)),
      html("div", { class: "lab-formula" }, runs(step.formula).map(({ text, sub, italic }) =>
        html(sub ? "sub" : "span", {}, italic ? html("i", {}, text) : text))),
      html("div", { class: "lab-drawing" }),
    );
  }

  function lay(name, steps, nameWidth) {
    const block = find(`[data-steps="${name}"]`);
    const stacked = block.clientWidth < SIDE_BY_SIDE;
    const font = getComputedStyle(root).fontFamily;
    block.classList.toggle("stacked", stacked);
    block.replaceChildren(...steps.map(frame));
    steps.forEach((step, at) => {
      const width = block.children[at].clientWidth;
      const names = stacked || at === 0 ? nameWidth(width) : 0;
      block.children[at].lastChild.append(makeReadable(step, drawStep(step, { width, names, row: ROW, font })));
    });
  }

  function pager(name, text, ...requests) {
    const [back, caption, on] = find(`[data-pager="${name}"]`).children;
    caption.textContent = text;
    [back, on].forEach((button, at) =>
      fill(button, { "aria-disabled": String(!requests[at]), onclick: () => requests[at] && send(requests[at]) }, []));
  }

  function windowPager(name, { first, size, count }, request) {
    const text = `${first + 1} to ${Math.min(first + size, count)} of ${count}`;
    pager(name, text, first > 0 && request(first - size), first + size < count && request(first + size));
    find(`[data-pager="${name}"]`).hidden = count <= size;
  }

  function draw() {
    const { chosen, sentences, levels: [words, review] } = data;
    const focused = root.getRootNode().activeElement?.closest("[data-step]")?.dataset.step;
    const shown = (level, items) => items.slice(level.first, level.first + level.size);
    const sentence = sentences[chosen];
    const wordNames = shown(words, sentence.words);
    const sentenceNames = shown(review, sentences).map((each, at) => `${review.first + at + 1}. ${sentenceText(each)}`);

    pager("sentence", `Sentence ${chosen + 1} of ${sentences.length}`,
      chosen > 0 && { sentence: chosen - 1 }, chosen + 1 < sentences.length && { sentence: chosen + 1 });
    windowPager("word", words, (word) => ({ sentence: chosen, word }));
    windowPager("sentences", review, (at) => ({ sentence: at }));
    find(".lab-sentence").replaceChildren(...wordNames.flatMap((word, row) => {
      const at = words.first + row;
      const unknown = sentence.unknown.includes(at);
      return [sentence.spaced[at] ? " " : "", html("span", {
        "data-item": `word-${at}`,
        class: unknown && "han-unknown",
        title: unknown ? "Unknown to the model: all such words share one embedding" : sentence.meant[at] && `Read as “${sentence.meant[at]}”`,
        onpointerenter: () => light(`word-${at}`),
        onpointerleave: () => light(null),
      }, word)];
    }));

    lay("words", blockSteps(words, wordNames, true), () => 76);
    lay("sentences", blockSteps(review, sentenceNames, false), () => 76);
    lay("verdict", [verdictStep(data, sentenceNames)], (width) =>
      clamp(width - data.labels.length * 96, 92, width / 2));
    for (const each of root.querySelectorAll(`[data-item="sentence-${chosen}"]`)) each.classList.add("chosen");
    showTip(root, "");
    find(`[data-step="${focused}"] .lab-drawing > svg`)?.focus({ preventScroll: true });
  }

  onWidth(root, draw);
  return (next) => {
    data = next;
    draw();
  };
});
