// The game so far: its entries, or in a trick game the score sheet.

import { el, folded, heading, named, note } from "../dom.js";
import { board, redrawn, watch } from "../state.js";
import { say } from "../words.js";
import { scoreSheet } from "./sheet.js";

/** With `fold`, the list is folded away: painting it is a fifth of what a tap costs a phone. */
export function entries({ fold = false } = {}) {
  const list = el(".scrolls", { id: "entries", tabindex: 0, ...named(say("Entries")) }, entryLines());
  function read() {
    const { sheet, entries: all, sides } = board.table;
    return [sheet, sides.map((side) => side.label), (sheet ?? all).length > 0];
  }
  function draw([sheet, labels, scored]) {
    const body = sheet ? scoreSheet(sheet, labels, { newestFirst: true }) : list;
    const shown = scored ? body : note(say("Nothing has been scored yet."));
    if (sheet) return [heading(say("Score sheet")), shown];
    return fold ? folded("all-entries", say("Entries"), shown) : [heading(say("Entries")), shown];
  }
  return redrawn(el("section.panel.entries"), read, draw);
}

/** Newest first. The list is long and a peg must not wait for it, so the lines that still stand are kept. */
function entryLines() {
  const element = el("ol.lines");
  let shown = [];
  function draw(all) {
    const now = all.map((entry) => JSON.stringify(entry));
    let kept = 0;
    while (kept < now.length && now.at(-1 - kept) === shown.at(-1 - kept)) kept++;
    while (element.children.length > kept) element.firstChild.remove();
    const line = ({ text, scores }) => el("li", text, el("small", scores.join(" – ")));
    element.prepend(...all.slice(0, all.length - kept).map(line));
    shown = now;
  }
  watch(() => board.table.entries, draw);
  return element;
}
