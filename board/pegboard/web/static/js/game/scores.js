// Who has how much, who deals, and whose turn it is.

import { el } from "../dom.js";
import { board } from "../state.js";
import { say, sayAs } from "../words.js";

/** Each side, with what is said beside its name. */
export function sidesNow() {
  const { sides, state, sheet } = board.table;
  const { winners, dealer, turn, game_points: points } = state;
  return sides.map((side, index) => {
    const won = winners.includes(index + 1) && "wins";
    const out = sheet?.at(-1)?.out[index] && "out";
    const deals = !winners.length && side.seats.includes(dealer) && "deals";
    const current = Boolean(won) || side.seats.includes(turn);
    return { ...side, current, mark: won || out || deals, match: points?.some(Boolean) && points[index] };
  });
}

export const skunkName = (level) => [null, say("Skunk"), say("Double skunk"), say("Triple skunk")][level];

export function marks({ mark, match, seats }) {
  const words = {
    wins: seats.length > 1 ? sayAs("beside partners' names", "win") : sayAs("beside a name", "wins"),
    out: sayAs("beside a name", "out"),
    deals: sayAs("beside a name", "deals"),
  };
  const points = Number.isInteger(match) && el("small.badge", say("match {points}", { points: match }));
  return [mark && el(`small.badge.${mark}`, words[mark]), points];
}

/** A line for each side. With a trick game's `round`, it also has their bids and tricks. */
export function standings(sides, round, unit) {
  function line(side, seat) {
    const name = el(".who", el("span.seat", side.seats.join("+")), el("bdi", side.label), marks(side));
    const [bid, took] = [round?.bids[seat], round?.tricks[seat]];
    const tricks = round && [el("td", bid), el("td", { class: took === bid && "good" }, took)];
    const about = { "--colour": `#${side.colour}`, "aria-current": side.current };
    return el("tr", about, el("th", { scope: "row" }, name), tricks, el("td.score", side.score));
  }
  const titles = [say("Player"), sayAs("column", "Bid"), sayAs("column", "Took"), unit];
  const headings = titles.map((title) => el("th", { scope: "col" }, title));
  const head = round && el("thead", el("tr", headings));
  return el("table.standings", { "--lines": sides.length }, head, el("tbody", sides.map(line)));
}
