// The game for fingers, and for eyes across a table. Beside a built board it shows, and takes no taps.

import { keepAwake } from "../awake.js";
import { bySight, cameraPanel } from "../camera/panel.js";
import { el, focus, link, svg } from "../dom.js";
import { button } from "../forms.js";
import { entries } from "../game/entries.js";
import { followKeyboard } from "../game/shortcuts.js";
import { followBuzzer } from "../game/sound.js";
import { tap } from "../game/taps.js";
import { board, keep, kept, shownWhile, viewSignal, watch } from "../state.js";
import { say, sayAs } from "../words.js";
import { round, sides } from "./sides.js";
import { showing, stage } from "./stage.js";
import { streets } from "./streets.js";

const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  menu: "M4 6h16M4 12h16M4 18h16",
  facing: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  keypad: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
};

const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
const tool = (name, text, onclick) => button([icon(name), text], onclick, { id: name });

/** The sides are large while points are pegged, and make room for anything else. */
function layout() {
  const { kind, scene, state, sheet, in_menu: inMenu } = showing();
  const plain = !inMenu && !scene.count && (!board.setup.virtual || state.phase === "over");
  const large = ["points", "question"].includes(kind) || (kind === "notice" && plain);
  return { kind, sides: sheet ? "round" : large ? "large" : "small", facing: Boolean(kept("facing")) };
}

export function scoreboardView() {
  const { virtual } = board.setup;
  const view = el(".play", { class: !virtual && "shows" });
  const turnRound = () => keep("facing", kept("facing") ? "" : "on");
  const turn = tool("facing", sayAs("turn one half to face its player", "Turn"), turnRound);
  watch(layout, (now) => {
    Object.assign(view.dataset, now);
    turn.ariaPressed = now.facing;
  });
  // Its panel lies just below the window's edge.
  const camera = cameraPanel();
  function showCamera() {
    camera.scrollIntoView({ block: "end" });
    focus(camera.querySelector("button"));
  }
  const tools = el(
    ".tools",
    virtual && [tool("undo", say("Undo"), () => tap("UNDO")), tool("menu", say("Menu"), () => tap("MENU"))],
    shownWhile(turn, () => !board.table.sheet && board.table.way !== "board"),
    camera && shownWhile(tool("camera", say("Camera"), showCamera), bySight),
    link("#keypad", [icon("keypad"), virtual ? say("Keypad") : sayAs("tab", "Board")]),
  );
  view.append(sides(), round(), streets(), stage(), tools);
  if (virtual) {
    followKeyboard(tap);
    followBuzzer();
  }
  keepAwake(viewSignal);
  return [view, el(".view", camera, entries({ fold: true }))];
}
