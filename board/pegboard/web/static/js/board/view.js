// The picture of the hardware. A built board has its own keys and buzzer, so only a virtual one gets them here.

import { cameraPanel } from "../camera/panel.js";
import { el, heading, link } from "../dom.js";
import { counted, shownHand } from "../game/cards.js";
import { entries } from "../game/entries.js";
import { sidesNow, standings } from "../game/scores.js";
import { showing, stage } from "../play/stage.js";
import { board, redrawn, shownWhile } from "../state.js";
import { say, sayAs } from "../words.js";
import { hint } from "./tour.js";
import { keys } from "./keys.js";
import { screen } from "./screen.js";
import { track } from "./track.js";

function scores() {
  const read = () => [board.table.title, board.table.summary, sidesNow()];
  const draw = ([title, summary, sides]) => [heading(title, summary), standings(sides)];
  return redrawn(el("section.panel.scores"), read, draw);
}

/** The last claim that was checked. */
function verdict() {
  const draw = (last) =>
    last && [heading(last.title, last.text), shownHand(last.starter, last.cards), counted(last)];
  return redrawn(el("section.panel.verdict"), () => board.table.verdict, draw);
}

/** What the small screen shows poorly also stands beside it. */
function wantsStage() {
  const { kind, state, review, way } = showing();
  return kind === "start" || state.doubt || review || (way === "board" && ["felt", "total"].includes(kind));
}

export function keypadView() {
  const wood = (...parts) => el("section.wood", { "aria-label": sayAs("tab", "Board") }, track(), parts);
  const beside = shownWhile(el(".panel.at-hand", stage()), wantsStage);
  const panels = [scores(), beside, verdict(), cameraPanel(), entries()];
  const larger = link("#scoreboard", say("Big scores"));
  if (!board.setup.virtual)
    return el(".table.real", wood(), el(".grid.game", el(".stack", screen(), larger), panels));

  const { pad, buttons, pointAt } = keys();
  const controls = el(".console", screen(), pad, el(".brand", { "aria-hidden": true }, "Pegboard"), buttons);
  return el(".table.virtual", wood(controls), hint(pointAt, larger), el(".grid.game", panels));
}
