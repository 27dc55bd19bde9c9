// What the board last said, what this device remembers, and keeping the page drawn from both.

import { fill } from "./dom.js";

/** The newest of each part that parts.py sends, and whether the `line` is "open" or "lost". */
export const board = {};

/** It aborts when the view that is showing is left, which ends whatever that view follows or watches. */
export let viewSignal;

const events = new EventTarget();
const unstored = {};
let view;

export function newView() {
  view?.abort();
  view = new AbortController();
  viewSignal = view.signal;
}

export function update(parts) {
  Object.assign(board, parts);
  for (const name of Object.keys(parts)) events.dispatchEvent(new Event(name));
  // The other parts come many times a second while a peg runs.
  if (parts.table || parts.options || parts.camera || parts.machine) redraw();
}

/** Call `listener` with a part, now and each time that it comes. */
export function follow(name, listener) {
  events.addEventListener(name, () => listener(board[name]), { signal: viewSignal });
  if (name in board) listener(board[name]);
}

/** Call this after changing anything of the page's own that a `watch` reads. */
export const redraw = () => events.dispatchEvent(new Event("redraw"));

/** Call `listener` with what `read` gives, now and whenever that differs. */
export function watch(read, listener) {
  const tell = whenChanged(listener);
  events.addEventListener("redraw", () => tell(read()), { signal: viewSignal });
  tell(read());
}

/** Keep an element filled with what `draw` makes of what `read` gives. */
export function redrawn(element, read, draw = (text) => text) {
  watch(read, (value) => fill(element, draw(value)));
  return element;
}

export function shownWhile(element, wanted) {
  watch(wanted, (shown) => (element.hidden = !shown));
  return element;
}

export function whenChanged(listener) {
  let last = "";
  return (value) => {
    const before = last;
    last = JSON.stringify(value);
    if (last !== before) listener(value);
  };
}

/** What is in "sessionStorage" is for this tab of the browser alone. */
export function kept(name, storage = "localStorage") {
  try {
    return unstored[name] ?? window[storage].getItem(`pegboard.${name}`);
  } catch {
    return null;
  }
}

/** A browser may refuse storage, and then it lasts until the page is closed. */
export function keep(name, text, storage = "localStorage") {
  try {
    window[storage].setItem(`pegboard.${name}`, text);
  } catch {
    unstored[name] = text;
  }
  redraw();
}
