// What the lab's three parts share. Anyone's text enters the page as text nodes only.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child));
  return element;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const fixed = (value, digits = 3) => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−");
const signed = (value, digits = 3) => fixed(value, digits).replace(/^(?=[0.]*[1-9])/, "+");

function showVerdict(card, { verdict, bars }) {
  card.querySelector(".han-verdict").textContent = verdict;
  card.querySelector(".lab-bars").innerHTML = bars; // escaped by han.render.html
}

// Shows `text` above a point of the window, or hides the tip.
function showTip(root, text, x, y) {
  const tip = root.querySelector(".han-tip");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const box = root.getBoundingClientRect();
  tip.style.left = `${clamp(x - box.left - tip.offsetWidth / 2, 0, box.width - tip.offsetWidth)}px`;
  tip.style.top = `${y - box.top - tip.offsetHeight - 8}px`;
}

function onWidth(element, redraw) {
  let width = element.clientWidth;
  new ResizeObserver(() => {
    if (element.clientWidth && width !== (width = element.clientWidth)) redraw();
  }).observe(element);
}

// Streamlit calls a component for each new `data`. `start(root, send)` runs for the first, and
// returns what to do with each.
function part(start) {
  return ({ parentElement, data, setStateValue }) => {
    const root = parentElement.querySelector(".lab");
    root.send = (request) => setStateValue("request", { ...request, token: data.token });
    const followTheme = () => (root.dataset.theme = document.documentElement.dataset.theme);
    addEventListener("han-theme", followTheme);
    followTheme();
    (root.update ??= start(root, (request) => root.send(request)))(data);
    return () => removeEventListener("han-theme", followTheme);
  };
}
