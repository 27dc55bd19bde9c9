// The computer's keyboard as the board's keys.

import { board, kept, viewSignal } from "../state.js";

/** For each key that is not typed as itself: the keyboard's name for its shortcut, and how to show it. */
export const SHORTCUTS = {
  OK: ["Enter", "↵"],
  UNDO: ["Backspace", "⌫"],
  UP: ["ArrowUp", "↑"],
  DOWN: ["ArrowDown", "↓"],
  MENU: ["M", "M"],
  GO: ["G", "G"],
  CHECK: ["C", "C"],
  // Side by side on QWERTY and AZERTY alike, and no card's letter in any of the board's languages.
  P1: ["I", "I"],
  P2: ["O", "O"],
  P3: ["P", "P"],
};

const scrolls = (element) => element.matches(".scrolls") && element.scrollHeight > element.clientHeight;

/** Enter and the arrows are the board's again once the mouse has let go, or another of its keys is typed. */
export function releaseFocus() {
  if (document.activeElement?.matches("a, button, summary, .scrolls")) document.activeElement.blur();
}

export function followKeyboard(strike) {
  function onkeydown(event) {
    // A held Enter would click a button again and again, and then whatever takes its place.
    if (event.key === "Enter" && event.repeat) return event.preventDefault();
    const key = keyFor(event, board.setup.courts);
    if (!key) return;
    event.preventDefault();
    releaseFocus();
    if (!event.repeat) strike(key);
  }
  document.addEventListener("keydown", onkeydown, { signal: viewSignal });
}

/** The board's key for a keydown, or null if the press is not meant for the board. */
function keyFor(event, courts) {
  if (event.ctrlKey || event.metaKey || event.altKey || kept("typing") === "off") return null;
  if (event.target.closest("input, select, dialog")) return null;
  // Enter belongs to whatever has the focus, and the arrows to a list that scrolls.
  if (event.key === "Enter" && event.target.closest("a, button, summary")) return null;
  if (event.key.startsWith("Arrow") && scrolls(event.target)) return null;
  const typed = event.key.toUpperCase();
  const named = Object.keys(SHORTCUTS).find((key) => SHORTCUTS[key][0].toUpperCase() === typed);
  if (named) return named;
  if (/^[0-9JQK]$/.test(typed)) return typed;
  if (typed.length === 1 && courts.includes(typed)) return "JQK"[courts.indexOf(typed)];
  // On AZERTY the digits need Shift, so go by the key's place.
  return { A: "1", T: "0" }[typed] ?? /^Digit(\d)$/.exec(event.code)?.[1] ?? null;
}
