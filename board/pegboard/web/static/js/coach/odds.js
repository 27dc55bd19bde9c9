// The chance of winning the game in progress. It is told only when asked for.

import { ask, outcome } from "../ask.js";
import { el, fill, focus, list, note, panel, row } from "../dom.js";
import { button } from "../forms.js";
import { board, watch } from "../state.js";
import { percent, say } from "../words.js";

function bars(win) {
  return list("ul.odds", board.table.sides, ({ label, colour }, lane) => [
    el("bdi", label),
    el("span.bar", { "--share": win[lane], "--colour": `#${colour}` }),
    // As on the board, nothing is certain while the game is on.
    el("b.score", percent(win[lane], false)),
  ]);
}

/** Any doubt comes first, so that the figure is not read without it. */
function told({ from, win, by_dealer: byDealer }) {
  const { sides } = board.table;
  const about = { scores: from.scores.join(" – "), name: sides[from.dealer - 1].label };
  const ifDeals = ({ label }, dealer) => [el("p", say("ifDeals", { name: label })), bars(byDealer[dealer])];
  if (from.doubt === "dealer") return [el("p.doubt", say("oddsOfEither", about)), sides.map(ifDeals)];
  return from.doubt
    ? [el("p.doubt", say("oddsBefore", about)), bars(win)]
    : [bars(win), note(say("oddsNote", about))];
}

export function odds() {
  const body = el(".stack", { "aria-live": "polite", tabindex: -1 });
  const { line, attempt } = outcome();
  const tell = () => attempt(async () => fill(body, told(await ask("odds"))));
  // Odds that no longer hold are put away, and are not given again unasked.
  function offer(from) {
    fill(body, from ? row(button(say("askOdds"), tell)) : note(say("noOdds")));
    if (document.activeElement === body) focus(body.querySelector("button"));
  }
  watch(() => board.table.coach?.odds_from, offer);
  return panel(say("oddsTitle"), body, line);
}
