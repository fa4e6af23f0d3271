// A part of the report, on the page. The server escaped everything in it.
const drawn = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".report") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "report";
  if (drawn.get(root) !== data) {
    const focused = root.querySelector(":focus")?.dataset.place;
    root.innerHTML = data;
    drawn.set(root, data);
    if (focused) root.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true });
    root.querySelector(".chosen")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }
  root.onclick = ({ target }) => {
    const place = target.closest("[data-place]")?.dataset.place;
    if (place) setTriggerValue("place", place.split(" ").map(Number));
  };
  const follow = () => (root.dataset.theme = document.documentElement.dataset.theme);
  follow();
  addEventListener("han-theme", follow);
  return () => removeEventListener("han-theme", follow);
}
