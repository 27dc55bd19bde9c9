// Keeping the screen on. Browsers offer this only on localhost and over HTTPS.

export function keepAwake(signal) {
  let held = false;
  async function hold() {
    if (held || document.hidden) return;
    held = true;
    const lock = await navigator.wakeLock?.request("screen").catch(() => void (held = false));
    lock?.addEventListener("release", () => (held = false));
    if (signal.aborted) lock?.release();
    else if (lock) signal.addEventListener("abort", () => lock.release());
  }
  // A browser lets the lock go when the page is hidden, and Safari grants one only after a touch.
  for (const name of ["visibilitychange", "pointerup"]) document.addEventListener(name, hold, { signal });
  hold();
}
