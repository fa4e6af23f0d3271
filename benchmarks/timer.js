// Times a real key or pointer, from its event to the paint of its answer.

let started = 0;
for (const type of ["keydown", "pointermove"]) {
  addEventListener(
    type,
    (event) => {
      started = event.timeStamp;
    },
    { capture: true },
  );
}

/**
 * Call it before the last event. It resolves to the milliseconds from that event.
 * @param {() => boolean} isShown
 */
async function timeUntil(isShown) {
  const before = started;
  while (started === before || !isShown()) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve)); // runs after that frame's paint
  return performance.now() - started;
}

Object.assign(window, { timeUntil });
