// Who sits where, in the game on the table or in the next.

import { ask } from "../ask.js";
import { el, note, panel } from "../dom.js";
import { radios, seatsForm } from "../forms.js";
import { board, redraw, redrawn, watch } from "../state.js";
import { say } from "../words.js";
import { gameOption } from "./settings.js";

// Which game was picked by hand, and for which two tables. Other tables make it a new question.
let picked = null;

function tables() {
  const { seats, state } = board.table;
  return String([state.game, seats.this_game?.length, gameOption().value, seats.next_game.length]);
}

function pick(thisGame) {
  picked = { tables: tables(), thisGame };
  redraw();
}

/** Null if there is no game on the table. Once another table is being set up, names are for that one. */
function forThisGame() {
  const { seats } = board.table;
  if (!seats.this_game) return (picked = null);
  return picked?.tables === tables() ? picked.thisGame : seats.same_table;
}

export function names() {
  const { element, show } = seatsForm((typed) => {
    const thisGame = Boolean(forThisGame());
    pick(thisGame);
    return ask("names", { names: typed, this_game: thisGame });
  });
  const shown = () => (forThisGame() ? "this_game" : "next_game");
  const read = () => [board.table.seats[shown()], shown()];
  watch(read, ([seats, game]) => show(seats, game));
  const choices = [true, false].map((value) => [value, value ? say("This game") : say("The next game")]);
  const which = (thisGame) =>
    thisGame !== null && radios("names-for", say("These names are for"), choices, thisGame, pick);
  return panel(
    say("Who is playing"),
    note(say("Players are numbered clockwise. The statistics go by these names.")),
    redrawn(el(".stack"), forThisGame, which),
    element,
  );
}
