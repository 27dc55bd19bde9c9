// A trick game's score sheet, on the table or in history.

import { el, note, onResize, table } from "../dom.js";
import { figure, say, signed } from "../words.js";

// No column has room for these words, so the sheet's key explains their signs.
const SIGNS = { moved: "±", out: "×" };
const sign = (word) => el("span", { role: "img", "aria-label": say(word) }, SIGNS[word]);

function cell(line, before, seat) {
  const [bid, tricks, score] = [line.bids[seat], line.tricks[seat], line.scores[seat]];
  const moved = line.moved?.[seat];
  if (line.moved ? !moved && line.out[seat] === Boolean(before?.out[seat]) : bid === null) return "";
  const how = line.moved ? signed(moved) : `${tricks ?? "·"}/${bid}`;
  const total = line.out[seat] ? el("b.failed", sign("out")) : el("b", score);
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
    line.moved ? sign("moved") : [el("b", figure(line.round)), " ", el("small", `(${figure(line.cards)})`)],
    ...labels.map((_, seat) => cell(line, lines[index - 1], seat)),
  ]);
  const headings = [say("round"), ...labels].map((label) => el("bdi", label));
  const sheet = table(say("sheet"), headings, newestFirst ? rows.reverse() : rows);
  Object.assign(sheet, { id: "sheet", className: "scrolls sheet" });
  // In the next frame, since it changes the size that is being watched.
  onResize(sheet, () => requestAnimationFrame(() => fitHeadings(sheet)));
  const key = (word, used) => lines.some(used) && ` ${SIGNS[word]}\u00a0${say(word)}.`;
  const signs = [key("moved", (line) => line.moved), key("out", (line) => line.out.includes(true))];
  return [sheet, note(say("sheetKey"), signs)];
}
