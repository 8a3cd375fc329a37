const nextTick = process.nextTick.bind(process);
let hasTicked = false;

/** Has every tick noted until the function that it gives is called. */
export function watchTicks() {
  process.nextTick = (...call) => {
    hasTicked = true;
    nextTick(...call);
  };
  return () => (process.nextTick = nextTick);
}

/**
 * Resolves when all that can happen without the store has. A tick runs only when no promise is due, so
 * one that no other has joined marks that moment, at a fraction of what a turn of the event loop costs.
 */
export async function quiet() {
  for (;;) {
    await new Promise((resolve) => nextTick(resolve));
    if (!hasTicked) return;
    hasTicked = false;
  }
}
