// Change the attention. The sliders answer at once; the verdict is the server's, for the latest edit.

function shuffled(weights) {
  const order = weights.map((weight) => [Math.random(), weight]);
  return order.sort(([a], [b]) => a - b).map(([, weight]) => weight);
}

// One weight set, and the others sharing what is left as they did before.
function dragged(weights, at, value) {
  const rest = weights.reduce((sum, weight, other) => sum + (other === at ? 0 : weight), 0);
  const share = (weight) => (rest > 0 ? weight / rest : 1 / (weights.length - 1));
  return weights.map((weight, other) => (other === at ? value : (1 - value) * share(weight)));
}

// The tab keeps the last edits, through a reload. A browser may forbid that.
const STORE = "han-lab-edits";

function keep(identity, { sentences, words }) {
  try {
    sessionStorage.setItem(STORE, JSON.stringify({ [identity]: { number: 1, sentences, words } }));
  } catch {}
}

function kept(identity) {
  try {
    return JSON.parse(sessionStorage.getItem(STORE))?.[identity];
  } catch {}
}

const WORDS_IN_A_TITLE = 40;
const PRESETS = { uniform: (own) => own.map(() => 1 / own.length), shuffled, reset: () => undefined };
const OUTCOMES = { own: "Drag any weight.", holds: "The verdict holds.", flips: "The verdict changes.", unread: "There is no verdict to change." };

export default part((root, send) => {
  const find = (selector) => root.querySelector(selector);
  let data, edits, chosen;
  let sent = 0; // the number of the last edit that went to the server

  const levels = {
    sentences: {
      own: () => data.sentences.map((sentence) => sentence.weight),
      now: () => edits.sentences ?? data.weights, // edited words move the network's own
      set: (weights) => (edits.sentences = weights),
    },
    words: {
      own: () => data.sentences[chosen].weights,
      now: () => edits.words[chosen] ?? data.sentences[chosen].weights,
      set: (weights) => (edits.words[chosen] = weights),
    },
  };

  // In a drag, one edit is on its way at a time, and the newest follows when it is answered.
  function flush(atOnce) {
    if (sent === edits.number || !(atOnce || sent === (data.edits.number ?? 0))) return;
    sent = edits.number;
    send(JSON.parse(JSON.stringify(edits)));
  }

  function edit(change, atOnce = true) {
    change();
    edits.number++;
    keep(data.identity, edits);
    paint();
    flush(atOnce);
  }

  function slider(level, at, name, title) {
    const single = level.own().length === 1;
    let start; // the weights as a drag began, so that going to 1 and back restores their shares
    return html(
      "div",
      { class: "lab-weight" },
      title,
      html("input", {
        type: "range", min: 0, max: 100, step: "any", disabled: single && "", "aria-label": `Weight of ${name}`,
        oninput: ({ target }) => edit(() => level.set(dragged((start ??= level.now()), at, target.value / 100)), false),
        onchange: () => {
          start = undefined;
          flush(true);
        },
        onblur: () => (start = undefined),
      }),
      html("span", {}),
      html("button", {
        class: "lab-only", "aria-label": `Only ${name}`,
        onclick: () => edit(() => level.set(level.own().map((_, other) => Number(other === at)))),
      }, "only this"),
    );
  }

  function shadeWords(title, at) {
    const { words, spaced, weights } = data.sentences[at];
    title.drawn = edits.words[at];
    title.classList.toggle("edited", Boolean(title.drawn));
    title.replaceChildren(`${at + 1}. `, html("bdi", {}, (title.drawn ?? weights).slice(0, WORDS_IN_A_TITLE).map((weight, word) =>
      [spaced[word] && " ", html("span", { style: `--s:${Math.min(1.4 * weight, 0.7)}` }, words[word])]), words.length > WORDS_IN_A_TITLE && " …"));
    return title;
  }

  function choose(sentence) {
    chosen = sentence;
    find('[data-level="words"] h2').textContent = `Words of sentence ${chosen + 1}`;
    find('[data-level="words"] .lab-weights').replaceChildren(...data.sentences[chosen].words.map((word, at) =>
      slider(levels.words, at, `word ${at + 1}, ${word}`, html("bdi", { title: word }, word))));
    paint();
  }

  function paint() {
    root.ariaBusy = edits.number !== (data.edits.number ?? 0);
    for (const [name, level] of Object.entries(levels)) {
      const [rows, own] = [find(`[data-level="${name}"] .lab-weights`).children, level.own()];
      level.now().forEach((weight, at) => {
        const [title, input, number] = rows[at].children;
        if (input.drawn !== weight) {
          fill(input, { style: `--at:${weight};--own:${own[at]}`, "aria-valuetext": fixed(weight) }, []);
          [input.drawn, input.value] = [weight, 100 * weight];
          if (number.textContent !== fixed(weight)) number.textContent = fixed(weight);
        }
        if (name === "words") return;
        title.setAttribute("aria-pressed", at === chosen);
        if (title.drawn !== edits.words[at]) shadeWords(title, at);
      });
    }
  }

  for (const button of root.querySelectorAll("[data-scope] button")) {
    const [preset, { scope }] = [PRESETS[button.value], button.parentNode.dataset];
    button.onclick = () =>
      edit(() => {
        if (scope !== "all") return levels[scope].set(preset(levels[scope].own()));
        levels.sentences.set(preset(levels.sentences.own()));
        edits.words = { ...data.sentences.map((sentence) => preset(sentence.weights)) };
      });
  }

  return (next) => {
    const isNew = next.token !== data?.token;
    data = next;
    if (isNew) {
      sent = data.edits.number ?? 0;
      edits = { number: 0, words: {}, ...(sent ? structuredClone(data.edits) : kept(data.identity)) };
      find('[data-level="sentences"] .lab-weights').replaceChildren(...data.sentences.map((_, at) => {
        const title = html("button", { onclick: () => choose(at) });
        return slider(levels.sentences, at, `sentence ${at + 1}`, shadeWords(title, at));
      }));
      const own = levels.sentences.own();
      choose(own.indexOf(Math.max(...own)));
    }
    showVerdict(find('[data-verdict="before"]'), data.before);
    showVerdict(find('[data-verdict="after"]'), data.after);
    fill(root, { "data-state": data.state }, []);
    find(".lab-outcome b").textContent = OUTCOMES[data.state];
    find(".lab-outcome p span").textContent = data.state === "own" ? "Can you change the verdict?" : data.change;
    paint();
    flush(false);
  };
});
