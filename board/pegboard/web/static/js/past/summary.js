// A game that has ended, in a line or two.

import { el, unseen } from "../dom.js";
import { badge } from "../game/scores.js";
import { board } from "../state.js";
import { say, when } from "../words.js";

export const colourOf = (side) => `#${board.setup.colours[side]}`;

/** A player or a side, as a table's heading. */
export const nameOf = ({ label }) => el("bdi.name", label);

/** A spreadsheet gives a game's day, but seldom its time. */
export const whenEnded = (game) => when(game.ended, game.result_only ? { dateStyle: "medium" } : undefined);

export function marks(game) {
  const words = [
    game.rules.variant === "five-card" && "fiveCard",
    game.rules.lowball && "lowball",
    [null, "skunk", "doubleSkunk", "tripleSkunk"][game.skunk],
    game.ended_early && "endedEarly",
    game.struck && "struck",
  ];
  return words.map((word) => word && badge(word));
}

export function result(game) {
  function side(number) {
    const won = game.winners.includes(number);
    const score = el("b", game.out.includes(number) ? say("out") : game.scores[number - 1]);
    const about = { class: won && "won", "--colour": colourOf(number - 1) };
    return el("span", about, el("bdi", game.sides[number - 1].label), won && unseen(say("wins")), score);
  }
  // Players who are out all have no lives, so only their order tells how they did.
  const order = game.out.length ? game.ranking : game.sides.map((_, index) => index + 1);
  return el("span.row.result", order.map(side));
}
