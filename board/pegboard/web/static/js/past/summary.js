// A game that has ended, in a line or two.

import { el, note, unseen } from "../dom.js";
import { skunkName } from "../game/scores.js";
import { board } from "../state.js";
import { say, sayAs, when } from "../words.js";

export const colourOf = (side) => `#${board.setup.colours[side]}`;

export const noGames = () => note(say("No game has ended yet. Each one will be kept here."));

/** A player or a side, as a table's heading. "Player 1" stays on one line. */
export const nameOf = ({ label }) => el("bdi.name", label.replace(/ (?=\d+$)/, "\u00a0"));

/** A spreadsheet gives a game's day, but seldom its time. */
export const whenEnded = (game) => when(game.ended, game.result_only ? { dateStyle: "medium" } : undefined);

export function marks(game) {
  const words = [
    game.rules.variant === "five-card" && say("Five-card"),
    game.rules.lowball && say("Lowball"),
    skunkName(game.skunk),
    game.ended_early && say("Ended early"),
    game.struck && say("Not in the statistics"),
  ];
  return words.map((word) => word && el("small.badge", word));
}

export function result(game) {
  function side(number) {
    const won = game.winners.includes(number);
    const score = el(
      "b",
      game.out.includes(number) ? sayAs("beside a name", "out") : game.scores[number - 1],
    );
    const about = { class: won && "won", "--colour": colourOf(number - 1) };
    return el(
      "span",
      about,
      el("bdi", game.sides[number - 1].label),
      won && unseen(sayAs("beside a name", "wins")),
      score,
    );
  }
  // Players who are out all have no lives, so only their order tells how they did.
  const order = game.out.length ? game.ranking : game.sides.map((_, index) => index + 1);
  return el("span.row.result", order.map(side));
}
