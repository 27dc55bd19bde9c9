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
  if (!from.doubt)
    return [bars(win), note(say("From the start of a deal at {scores}, with {name} dealing.", about))];
  const before = say("That was at {scores}, before this deal. Ask again once it is over.", about);
  if (from.doubt !== "dealer") return [el("p.doubt", before), bars(win)];
  const either = say("From {scores}, between deals. The board does not know whose deal it is.", about);
  const ifDeals = (name, dealer) => [el("p", say("If {name} deals next", { name })), bars(byDealer[dealer])];
  return [el("p.doubt", either), sides.map(({ label }, dealer) => ifDeals(label, dealer))];
}

export function odds() {
  const body = el(".stack", { "aria-live": "polite", tabindex: -1 });
  const { line, attempt } = outcome();
  const tell = () => attempt(async () => fill(body, told(await ask("odds"))));
  // Odds that no longer hold are put away, and are not given again unasked.
  function offer(from) {
    if (from) fill(body, row(button(say("Show the odds"), tell)));
    else fill(body, note(say("The odds are known only in a six-card game for two, with 121 or less to go.")));
    if (document.activeElement === body) focus(body.querySelector("button"));
  }
  watch(() => board.table.coach?.odds_from, offer);
  return panel(say("Who will win"), body, line);
}
