// "Try this": leads a newcomer through pegging as on wood to a first checked hand, pointing at each key.

import { el, fill, row } from "../dom.js";
import { button } from "../forms.js";
import { board, keep, kept, redrawn, watch } from "../state.js";
import { say } from "../words.js";
import { legend } from "./keys.js";

const MOST_ENTRIES = 5; // past this they are playing, not following

// A step is its words, and then each key after the place that it is pressed at. See `placeOf`.
// So the tour goes by the game alone, and finds its way again after any slip, UNDO or reload.
function stepsFor(way) {
  const asOnWood = [
    [say("Player 1 deals. Press their button to start a game."), { start: "P1" }],
    [
      say("Peg as on wood. Player 2 makes fifteen: press their button twice."),
      { "play 0,0": "P2", "play 0,1": "P2" },
    ],
    [say("Player 1 gets one for the last card."), { "play 0,2": "P1" }],
  ];
  const claim = (place) => [
    say("Player 2's hand makes 8. For many points, key the number first."),
    { [place]: "8", [`${place} 8`]: "P2" },
  ];
  const cards = (place) => [
    say("Key the starter, a five. Then the hand: four, six, nine and king."),
    Object.fromEntries([..."5469K"].map((key, done) => [`${place} [${"5469".slice(0, done)}]`, key])),
  ];
  const check = [
    say("Is that right? Press CHECK, and 1 for a hand."),
    { "play 1,10": "CHECK", "play 1,10 ?": "1" },
  ];
  const show = [say("The cards are played. Go on to count the hands."), { "play 1,2": "OK" }];
  const rest =
    way === "hands"
      ? [show, claim("show 1,2"), cards("show 1,2")]
      : [claim("play 1,2"), check, cards("play 1,10")];
  return [...asOnWood, ...rest];
}

function placeOf({ state: { phase, dealer, scores }, scene: { typed, cards, answers } }) {
  if (phase === "start") return !typed && phase;
  const keyed = cards && `[${[cards.starter, ...cards.hand].map((card) => card?.code ?? "").join("")}]`;
  return dealer === 1 && [phase, scores, typed, keyed, answers.length && "?"].filter(Boolean).join(" ");
}

const looking = () => board.camera.sight !== "none";
/** The tour's keys are those of the usual game, and its cards are not those that a camera sees. */
const fits = ({ usual_rules: usual, way, state }) =>
  usual && ["challenge", "hands"].includes(way) && !state.seen.length && !looking();
const canStart = (table) => fits(table) && table.state.phase === "start";

function help({ state: { phase }, way }) {
  const inPhase = {
    start: say("Cut for the deal. Then press the dealer's button, or key their seat and OK."),
    show: say("Key what the hand is worth, then its player's button. The screen asks for the cards."),
    bids: say("Key the bid of the player whom the screen names, then OK. UNDO takes one back."),
    tricks: say("Play the round. Then key the tricks of each player whom the screen names, and OK."),
    over: say("The game is over. OK starts the next, and UNDO takes back the last entry."),
  };
  const inPlay = {
    challenge: say("Peg with each player's button, as on wood. If you doubt a count, press CHECK."),
    hands: say("Key the points, then the player's button. OK when the cards are played."),
    cards: say("Key each card as it is played, and GO for a player who cannot play."),
  };
  if (looking() && ["play", "show"].includes(phase) && way in inPlay) {
    return way === "challenge"
      ? say("Lay your cards in front of you, and peg as on wood. It speaks only of miscounts.")
      : say("Keep the starter and your cards where the camera sees them. Then follow the screen.");
  }
  const known = way !== "board" && (inPhase[phase] ?? inPlay[way]);
  return known || say("The screen always says what the board wants next.");
}

function stepAt(table) {
  const steps = stepsFor(table.way);
  const index = steps.findIndex(([, keys]) => placeOf(table) in keys);
  if (index < 0 || table.in_menu) return null;
  const [words, keys] = steps[index];
  const title = say("Try this ({step}/{steps})", { step: index + 1, steps: steps.length });
  return { title, words, keys: Object.values(keys), done: Object.keys(keys).indexOf(placeOf(table)) };
}

/** "on", "helping", "caught" or "seen". It stays open until it is closed, or the keys would move under a finger. */
function tourAt(table) {
  const { verdict, phase } = table.state;
  const tour = kept("tour") ?? (canStart(table) ? "on" : "seen");
  const playing = table.entries.length > MOST_ENTRIES;
  if (tour === "caught" && playing) return "helping";
  if (tour !== "on") return ["helping", "caught"].includes(tour) ? tour : "seen";
  if (verdict?.claimed === 8 && verdict.actual === 9) return "caught";
  return verdict || playing || (phase !== "start" && !fits(table)) ? "helping" : "on";
}

function advice() {
  const { table } = board;
  const helping = { title: say("Play on."), words: help(table), offer: say("Close") };
  return {
    on: { ...((fits(table) && stepAt(table)) || helping), offer: say("Skip") },
    caught: {
      title: say("Caught: the hand was worth 9."),
      words: say("With a camera you only peg, and hear only of miscounts."),
      offer: say("Close"),
    },
    helping,
    seen: {
      title: say("Keyboard"),
      words: say(
        "Type numbers and cards as they are. I, O and P are the players' buttons, Enter is OK and Backspace is UNDO.",
      ),
      offer: say("Show me how"),
      resting: true,
    },
  }[tourAt(table)];
}

export function hint(pointAt, link) {
  function act() {
    keep("tour", tourAt(board.table) !== "seen" ? "seen" : canStart(board.table) ? "on" : "helping");
    scrollTo(0, 0);
  }
  // Only new words are written, as a screen reader says whatever is.
  const words = () => [advice().title, advice().words];
  const draw = ([title, rest]) => [el("strong", title), " ", rest];
  const text = redrawn(el("p", { "aria-live": "polite" }), words, draw);
  const [caps, action] = [el(".row.caps"), button("", act)];
  const element = el("section.panel.hint", { "aria-label": say("Try this") }, text, caps, row(action, link));

  const tour = () => tourAt(board.table);
  watch(tour, (now) => now !== "seen" && keep("tour", now));
  watch(advice, ({ keys = [], done = 0, offer, resting = false }) => {
    const cap = (key, index) =>
      el("kbd", { class: index < done ? "past" : index === done && "now" }, legend(key));
    fill(caps, keys.map(cap));
    fill(action, offer);
    element.classList.toggle("resting", resting);
    pointAt(keys[done]);
  });
  return element;
}
