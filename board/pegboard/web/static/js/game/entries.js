// The game so far: its entries, or in a trick game the score sheet.

import { el, fill, folded, heading, list, named, note } from "../dom.js";
import { board, follow, whenChanged } from "../state.js";
import { say } from "../words.js";
import { scoreSheet } from "./sheet.js";

/** With `fold`, the entries are folded away: drawing them is much of what a tap costs a phone. */
export function entries({ fold = false } = {}) {
  const element = el("section.panel.entries");
  const draw = whenChanged(([sheet, all, labels]) => {
    const title = sheet ? say("Score sheet") : say("Entries");
    const body = sheet ? scoreSheet(sheet, labels, { newestFirst: true }) : entryList(all);
    const shown = (sheet ?? all).length ? body : note(say("Nothing has been scored yet."));
    fill(element, fold && !sheet ? folded("all-entries", title, shown) : [heading(title), shown]);
  });
  const listed = () => (fold && !element.querySelector("[open]") ? [] : board.table.entries);
  const show = () => draw([board.table.sheet, listed(), board.table.sides.map((side) => side.label)]);
  element.addEventListener("toggle", show, { capture: true });
  // The list is long, so it waits until the peg has been drawn.
  follow("table", () => requestAnimationFrame(() => setTimeout(show)));
  show();
  return element;
}

function entryList(all) {
  const lines = list("ol.lines", all, ({ text, scores }) => [text, el("small", scores.join(" – "))]);
  return el(".scrolls", { id: "entries", tabindex: 0, ...named(say("Entries")) }, lines);
}
