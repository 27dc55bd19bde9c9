// Names, the game, its players and the language. The other rules are folded away.

import { el, folded, note, panel } from "../dom.js";
import { board, redrawn, shownWhile } from "../state.js";
import { say } from "../words.js";
import { device } from "./device.js";
import { names } from "./names.js";
import { gameOption, settings } from "./settings.js";
import { wifi } from "./wifi.js";

const inGroup = (name) => () => board.options.filter(({ group }) => group === name);
const options = (group) => redrawn(el(".grid"), inGroup(group), settings);
const fold = (...parts) => el("section.panel", folded(...parts));

function rulesTitle() {
  const { choices, value } = gameOption();
  return say("Rules of {game}", { game: choices.find((choice) => choice.value === value).label });
}

export function setupView() {
  const inGame = note(say("A game keeps the rules it started with. To start the next now: MENU, New game."));
  shownWhile(inGame, () => board.table.state.phase !== "start");
  const rest = [
    panel(say("The next game"), inGame, options("first")),
    fold("rules", redrawn(el("span"), rulesTitle), options("rules")),
    fold("voice", say("Voice and large print"), options("voice")),
    fold("device", say("This device"), device()),
    panel(say("This board"), wifi(), note(say("Version {version}", board.machine))),
  ];
  return el(".view.two", names(), el(".stack", rest));
}
