// The frame of the page: its tabs, which view shows, and the notice while the board is out of reach.

import { ask } from "./ask.js";
import { keypadView } from "./board/view.js";
import { cameraView } from "./camera/view.js";
import { coachView } from "./coach/view.js";
import { el, fill, focus } from "./dom.js";
import { connect } from "./live.js";
import { pastGameView } from "./past/game.js";
import { historyView } from "./past/history.js";
import { statisticsView } from "./past/statistics.js";
import { scoreboardView } from "./play/view.js";
import { setupView } from "./setup/view.js";
import { board, follow, keep, kept, newView, whenChanged } from "./state.js";
import { followSpeech } from "./voice.js";
import { say, sayAs } from "./words.js";

const HANDHELD = matchMedia("(pointer: coarse), (max-width: 900px), (max-height: 480px)");
const GAME_VIEWS = { scoreboard: scoreboardView, keypad: keypadView };
const gameView = () => GAME_VIEWS[kept("view") ?? (HANDHELD.matches ? "scoreboard" : "keypad")]();

// A view takes the rest of its address, and returns its elements.
const TABS = {
  board: { title: () => sayAs("tab", "Board"), view: gameView },
  setup: { title: () => sayAs("tab", "Set-up"), view: setupView },
  coach: { title: () => sayAs("tab", "Coach"), view: coachView },
  history: { title: () => sayAs("tab", "History"), view: (id) => (id ? pastGameView(id) : historyView()) },
  statistics: { title: () => sayAs("tab", "Statistics"), view: statisticsView },
};

const [main, nav, notice] = ["main", "nav", ".notice"].map((part) => document.querySelector(part));

function show() {
  const [wanted, rest] = location.hash.slice(1).split("/");
  const tab = Object.hasOwn(TABS, wanted) ? wanted : "board";
  const link = ([name, { title }]) =>
    el("a", { href: `#${name}`, "aria-current": name === tab && "page" }, title());
  newView();
  document.documentElement.lang = board.setup.language;
  fill(nav, Object.entries(TABS).map(link));
  if (Object.hasOwn(GAME_VIEWS, wanted)) keep("view", wanted);
  fill(main, wanted === "camera" && board.setup.camera ? cameraView(rest) : TABS[tab].view(rest));
}

function showLine(line) {
  document.body.dataset.line = line;
  notice.textContent = line === "lost" && board.setup ? say("The board is out of reach. Trying again…") : "";
}

follow("setup", whenChanged(show));
follow("line", whenChanged(showLine));
// A click on the tab that is showing changes no address, and would leave Enter with the link.
nav.addEventListener("click", () => focus(main));
addEventListener("hashchange", () => {
  if (!board.setup) return;
  focus(main);
  scrollTo(0, 0);
  show();
});
// A view is drawn too late for the browser to find its place in it.
history.scrollRestoration = "manual";
followSpeech();
// A board with no network has no date. If it cannot be told the time now, it asks again when the line is back.
follow("machine", ({ dated }) => dated || ask("time", { now: Date.now() / 1000 }).catch(() => {}));
// A board whose language nobody has chosen takes this browser's. If it cannot be told, the line says so.
ask("language", { languages: navigator.languages.slice(0, 20) }).catch(() => {});
connect();
