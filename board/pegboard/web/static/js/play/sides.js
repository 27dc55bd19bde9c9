// A half of the screen for each side: its name and score, which a tap pegs 1, and the larger amounts.

import { el, fill, named } from "../dom.js";
import { button } from "../forms.js";
import { marks, sidesNow, standings } from "../game/scores.js";
import { digits, takes, tap } from "../game/taps.js";
import { board, redrawn, watch, whenChanged } from "../state.js";
import { sayAs } from "../words.js";
import { askMore } from "./stage.js";

const AMOUNTS = [2, 3, 4, 5, 6];
const SHORT_NAME = 9; // letters

/** The buttons outlast each peg, so no tap is lost to a redraw. */
export function sides() {
  const pegs = () => board.setup.virtual && ["challenge", "hands", "cards"].includes(board.table.way);
  const seated = () =>
    board.table.sheet ? [] : board.table.sides.map(({ label, colour }) => [label, colour, pegs()]);
  const element = el(".sides");
  let shows = [];
  watch(seated, (all) => {
    fill(element, all.map(side)).classList.toggle("three", all.length > 2);
    element.hidden = !all.length;
    shows = [...element.children].map((own) => whenChanged((now) => show(own, now)));
  });
  const scored = () => [sidesNow(), ["points", "total"].includes(takes(board.table)), seated()];
  watch(scored, ([all, open]) => shows.forEach((one, lane) => one({ ...all[lane], open })));
  return element;
}

function show(element, now) {
  fill(element.querySelector(".marks"), marks(now));
  fill(element.querySelector(".score"), now.score);
  element.classList.toggle("current", now.current);
  if (element.firstChild.matches("button")) element.firstChild.ariaDisabled = now.open ? null : true;
}

function side([label, colour, pegs], lane) {
  const key = board.setup.buttons[lane];
  // Long partners' names part between the two, and not within one.
  const names = label.split("+").map((name, index) => [index > 0 && ["+", el("wbr")], name]);
  // The type is sized for one line if the name is short, or else for two, and never breaks a word.
  const words = label.split(/[ +-]/).map((word) => word.length + 1);
  const line = Math.max(Math.min(label.length, SHORT_NAME), label.length / 2, ...words);
  const who = el("span.who", el("bdi", { "--letters": label.length, "--line": line }, names));
  const face = [who, " ", el("span.marks"), " ", el("b.score")];
  const about = { ...named(label), "--colour": `#${colour}` };
  if (!pegs) return el(".side", about, el(".half", face));

  const pegOne = () => half.ariaDisabled || tap(key);
  const half = button([el("span.plus", "+1"), " ", face], pegOne, { class: "half" });
  const amount = (text, onclick, id) => button(text, onclick, { id, "aria-label": `${text} ${label}` });
  const amounts = AMOUNTS.map((points) => amount(`+${points}`, () => tap(...digits(points), key)));
  const more = amount(sayAs("points", "More"), () => askMore(lane), `more-${lane}`);
  return el(".side", about, half, el(".amounts", amounts, more));
}

/** A trick game's round. Until the next has a bid, the one just scored stays in sight beside its result. */
export function round() {
  function read() {
    const { sheet, unit, behind, state } = board.table;
    const rounds = sheet?.filter((row) => row.round) ?? [];
    const over = (behind || state.phase === "over") && !state.refused;
    const shown = (over && rounds.findLast((row) => row.bids.some(Number.isInteger))) || rounds.at(-1);
    return shown && [sidesNow(), shown, unit];
  }
  return redrawn(el(".round"), read, (found) => found && standings(...found));
}
