// Move a slider of the lab; resolve to the milliseconds until its answer has been painted.
async (slider, share) => {
  const lab = slider.closest(".lab");
  const start = performance.now();
  slider.value = share * slider.max;
  slider.dispatchEvent(new Event("input"));
  do await new Promise(requestAnimationFrame);
  while (lab.ariaBusy === "true"); // until the server's verdict is drawn
  await new Promise((resolve) => setTimeout(resolve)); // runs after that frame's paint
  const elapsed = performance.now() - start;
  slider.dispatchEvent(new Event("change"));
  return elapsed;
}
