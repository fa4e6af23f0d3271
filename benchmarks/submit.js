// Submit the review box; resolve to the milliseconds until `marker` has been painted.
async ([marker, selector]) => {
  const shown = () => document.querySelector(selector)?.textContent.includes(marker);
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  const submit = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
  document.querySelector("textarea").dispatchEvent(submit);
  while (!shown()) await frame();
  await new Promise((resolve) => setTimeout(resolve)); // runs after that frame's paint
  return performance.now() - start;
}
