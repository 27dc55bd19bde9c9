// "Try this": leads a newcomer to a first checked hand, pointing at each key in turn.

import { el, fill, whenChanged } from "../dom.js";
import { button } from "../forms.js";
import { board, follow, pressing } from "../live.js";
import { say } from "../words.js";
import { legend } from "./keys.js";

// Each entry starts from a phase and scores, so the tour finds its place again after any slip or UNDO.
const ENTRIES = [
  { from: "start", steps: [["tourDeal", "P1"]] },
  { from: "play 0,0", steps: [["tourFifteen", "2 P2"]] },
  { from: "play 0,2", steps: [["tourGo", "1 P1"]] },
  { from: "play 1,2", steps: [["tourShow", "OK"]] },
  {
    from: "show 1,2",
    steps: [
      ["tourClaim", "8 P2"],
      ["tourStarter", "5"],
      ["tourHand", "4 6 9 K"],
    ],
  },
];
const STEPS = ENTRIES.flatMap((entry) => entry.steps);
const MOST_STRAYS = 4; // past this many keys of their own, they are playing, not following
const DONE = ["tourDoneTitle", "tourDone"];
const LEFT = ["tourLeftTitle", "tourLeft"];
// The tour's keys would spoil a real game, so there the hint says what is wanted now.
const HELP = {
  start: "helpStart",
  play: "helpPlay",
  show: "helpShow",
  bids: "helpBids",
  tricks: "helpTricks",
  over: "helpOver",
};
const SEEN = "pegboard.tour";

// Kept while other tabs are looked at: null, or where the tour stands.
let tour = null;
let helping = false;

const placeOf = ({ phase, dealer, scores }) =>
  phase === "start" ? phase : dealer === 1 && `${phase} ${scores}`;
const keysOf = (steps) => steps.flatMap(([, keys]) => keys.split(" "));
const entryAt = (place) => ENTRIES.find((entry) => entry.from === place);
const canStart = ({ state, usual_rules }) => state.phase === "start" && usual_rules;
const helpFor = ({ phase, count }) => (phase === "play" && count !== null ? "helpCards" : (HELP[phase] ?? "tourLeft"));

function begin() {
  tour = { place: "start", typed: [], strays: 0, closing: null };
}

// The hint stays until it is closed, or on a phone the keys would move under a finger.
function close(words) {
  tour.closing = words;
  remember(() => localStorage.setItem(SEEN, "seen"));
}

// A browser may refuse storage, and then the tour is just offered again.
function remember(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** The step to show and the key to press next, or null if what was keyed has to be taken back. */
function next() {
  const entry = entryAt(tour.place);
  if (!entry || tour.typed.some((key, index) => key !== keysOf(entry.steps)[index])) return null;
  let done = tour.typed.length;
  for (const step of entry.steps) {
    const keys = keysOf([step]);
    if (done < keys.length) return { step, keys, done };
    done -= keys.length;
  }
  return null;
}

function took({ key, state }) {
  if (!tour) return;
  if (tour.closing) return state.verdict || close(LEFT);
  const wanted = next();
  // A claim may end with OK as well as with the player's button.
  if (key === "OK" && state.phase === "show" && wanted?.keys[wanted.done] === "P2") key = "P2";
  // And GO pegs the last card as 1 does.
  if (key === "GO" && wanted?.keys[wanted.done] === "1") key = "1";
  tour.strays = key === (wanted ? wanted.keys[wanted.done] : "UNDO") ? 0 : tour.strays + 1;
  if (state.verdict?.claimed === 8 && state.verdict.actual === 9) close(DONE);
  else if (state.verdict || tour.strays > MOST_STRAYS) close(LEFT);
  else if (placeOf(state) !== tour.place) Object.assign(tour, { place: placeOf(state), typed: [] });
  else if (state.refused) tour.typed = tour.typed.includes("P2") ? tour.typed : [];
  else if (key === "UNDO") tour.typed.pop();
  else if (tour.place !== "start" || /^\d$|MENU/.test(key)) tour.typed.push(key);
}

export function hint(pointAt, signal) {
  const element = el("section", { class: "hint", "aria-label": say("tryThis") });
  const text = el("p", { "aria-live": "polite" });
  const [caps, action] = [el("span", { class: "caps" }), el("span")];

  const draw = whenChanged(({ title, words, keys = [], done = 0, offer }) => {
    const cap = (key, index) =>
      el("kbd", { class: index < done ? "done" : index === done ? "now" : null }, legend(key));
    const act = () => {
      if (tour) {
        close(LEFT);
        tour = null;
      } else if (!helping && canStart(board.table)) begin();
      else helping = !helping;
      update();
      scrollTo(0, 0);
    };
    fill(text, el("strong", {}, title), " ", words);
    fill(caps, keys.map(cap));
    fill(action, button(say(offer), act));
    element.classList.toggle("resting", !tour && !helping);
    pointAt(keys[done]);
  });

  function update() {
    if (tour && board.table.state.phase === "start" && !board.table.usual_rules) tour = null;
    if (helping) return draw({ title: say("tryThis"), words: say(helpFor(board.table.state)), offer: "close" });
    if (!tour) return draw({ title: say("keyboard"), words: say("shortcuts"), offer: "showMe" });
    if (tour.closing)
      return draw({ title: say(tour.closing[0]), words: say(tour.closing[1]), offer: "close" });
    const wanted = next();
    if (!wanted)
      return draw({ title: say("tryThis"), words: say("tourUndo"), keys: ["UNDO"], offer: "skip" });
    const title = say("tourStep", { step: STEPS.indexOf(wanted.step) + 1, steps: STEPS.length });
    draw({ title, words: say(wanted.step[0]), keys: wanted.keys, done: wanted.done, offer: "skip" });
  }

  if (!tour && !helping && canStart(board.table) && !remember(() => localStorage.getItem(SEEN))) begin();
  follow("pressed", took, signal);
  follow("pressed", update, signal);
  follow(
    "table",
    (table) => {
      // The game has moved on by keys that were not this page's.
      if (tour?.place === "start" && !tour.closing && table.state.phase !== "start" && !pressing())
        tour = null;
      // The tour's cards are keyed, and a camera sees others.
      if (tour && !tour.closing && table.state.seen.length) close(LEFT);
      update();
    },
    signal,
  );
  return fill(element, text, caps, action);
}
