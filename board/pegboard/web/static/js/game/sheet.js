// A trick game's score sheet, on the table or in history.

import { el, named, note, onResize, table } from "../dom.js";
import { figure, say, sayAs, signed } from "../words.js";

// No column has room for these words, so the sheet's key explains their signs.
const [MOVED, OUT] = ["±", "×"];
const meaning = (mark) =>
  mark === MOVED ? sayAs("key of the sheet", "a peg moved") : sayAs("beside a name", "out");
const sign = (mark) => el("span", named(meaning(mark), "img"), mark);

function cell(line, before, seat) {
  const [bid, tricks, score] = [line.bids[seat], line.tricks[seat], line.scores[seat]];
  const moved = line.moved?.[seat];
  if (line.moved ? !moved && line.out[seat] === Boolean(before?.out[seat]) : bid === null) return "";
  const how = line.moved ? signed(moved) : `${tricks ?? "·"}/${bid}`;
  const total = line.out[seat] ? el("b.failed", sign(OUT)) : el("b", score);
  return [
    el("small", { class: !line.moved && tricks === bid && "good" }, how),
    score !== null && [" ", total],
  ];
}

/** Names stand on end where their columns are too narrow for them, so that each can be read whole. */
function fitHeadings(sheet) {
  sheet.classList.remove("on-end");
  const spills = (heading) => heading.scrollWidth > heading.clientWidth;
  sheet.classList.toggle("on-end", [...sheet.querySelectorAll("thead th")].some(spills));
}

export function scoreSheet(lines, labels, { newestFirst = false } = {}) {
  const rows = lines.map((line, index) => [
    line.moved ? sign(MOVED) : [el("b", figure(line.round)), " ", el("small", `(${figure(line.cards)})`)],
    ...labels.map((_, seat) => cell(line, lines[index - 1], seat)),
  ]);
  const headings = [sayAs("heading", "Round"), ...labels].map((label) => el("bdi", label));
  const sheet = table(say("Score sheet"), headings, newestFirst ? rows.reverse() : rows);
  Object.assign(sheet, { id: "sheet", className: "scrolls sheet" });
  // In the next frame, since it changes the size that is being watched.
  onResize(sheet, () => requestAnimationFrame(() => fitHeadings(sheet)));
  const key = (mark, used) => lines.some(used) && ` ${mark}\u00a0${meaning(mark)}.`;
  const signs = [key(MOVED, (line) => line.moved), key(OUT, (line) => line.out.includes(true))];
  return [sheet, note(say("Tricks taken / tricks bid, then the score."), signs)];
}
