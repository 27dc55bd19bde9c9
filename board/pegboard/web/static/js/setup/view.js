// Names, the game, its players and the language. The other rules are folded away.

import { el, folded, note, panel } from "../dom.js";
import { board, redrawn, shownWhile } from "../state.js";
import { say } from "../words.js";
import { device } from "./device.js";
import { names } from "./names.js";
import { settings } from "./settings.js";
import { wifi } from "./wifi.js";

const fields = (read) => redrawn(el(".grid"), read, settings);
const options = (first) => fields(() => board.table.options.filter((option) => option.first === first));
const fold = (...parts) => el("section.panel", folded(...parts));

function rulesTitle() {
  const { choices, value } = board.table.options.find((option) => option.name === "game");
  return say("rulesOf", { game: choices.find((choice) => choice.value === value).label });
}

export function setupView() {
  const inGame = shownWhile(note(say("rulesNote")), () => board.table.state.phase !== "start");
  const voice = fields(() => board.table.voice);
  const rest = [
    panel(say("nextGame"), inGame, options(true)),
    fold("rules", redrawn(el("span"), rulesTitle), options(false)),
    fold("voice", say("voice"), voice),
    fold("device", say("thisDevice"), device()),
    panel(say("thisBoard"), wifi(), note(say("version", board.machine))),
  ];
  return el(".view.two", names(), el(".stack", rest));
}
