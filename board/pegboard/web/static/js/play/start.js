// Between games. One question, what to play, and then who deals.

import { ask, outcome } from "../ask.js";
import { el, link, row } from "../dom.js";
import { button, single } from "../forms.js";
import { card, faceDown } from "../game/cards.js";
import { digits, takes, tapping } from "../game/taps.js";
import { settings } from "../setup/settings.js";
import { redraw } from "../state.js";
import { say } from "../words.js";

// It outlasts a game, so that a rematch is one tap.
let step = "what";

function go(next) {
  step = next;
  redraw();
}

/** All that `start` draws from, or null if the start is not showing. */
export function startAbout(table) {
  const { kind, state, scene, players, options, way } = table;
  if (takes(table) !== "dealer" && state.phase !== "start") step = "dealer";
  if (kind !== "start") return null;
  const applies = ({ name, first }) =>
    first && name.includes(".") && !(way === "board" && name.endsWith(".players"));
  const games = options
    .find(({ name }) => name === "game")
    .choices.filter(({ value }) => value !== "cribbage");
  // Nobody cuts with the board.
  const aside = [scene.title, way !== "board" && scene.news].filter(Boolean).join(" · ");
  return { step, games, players, aside, question: scene.touch.ask, rules: options.filter(applies) };
}

export function start({ games, players, aside, question, rules }) {
  const { line, attempt } = outcome();
  async function begin(body) {
    await ask("start", body);
    go("dealer");
    if (body.alone) location.hash = "#scoreboard";
  }
  const choose = (body) => single(() => attempt(() => begin(body)));
  const goTo = (next) => single(() => go(next));
  const back = (word) => button(`← ${say(word)}`, goTo("what"));
  const title = (text) => el("h2", { tabindex: -1 }, text);
  function way(word, more, cards, onclick) {
    const words = el("span", el("b", say(word)), " ", el("small", say(more)));
    return button([el("span.hand", { "aria-hidden": true }, cards), words], onclick, {
      id: word,
      class: "way",
    });
  }
  const game = ({ value, label }) => button(el("b", label), choose({ game: value }), { class: "way" });
  const dealer = (name, seat) =>
    button(el("bdi", name), tapping(...digits(seat + 1), "OK"), { id: `deals-${seat}`, class: "strong" });

  const steps = {
    what: () => [
      title(say("whatToPlay")),
      el(
        ".grid",
        way("realCards", "realCardsNote", ["5H", "JS"].map(card), choose({ game: "cribbage" })),
        way(
          "playBoard",
          "playBoardNote",
          [faceDown(), faceDown()],
          choose({ game: "cribbage", alone: true }),
        ),
        way("otherGame", "otherGameNote", ["AC", "KD"].map(card), goTo("game")),
      ),
    ],
    game: () => [title(say("whichGame")), el(".grid", games.map(game)), back("goBack")],
    dealer: () => [
      title(question),
      el("p", aside),
      el(".grid.dealers", players.map(dealer)),
      el(
        ".grid.rules",
        row(settings(rules)),
        el(".ways", back("somethingElse"), link("#setup", say("namesAndRules"))),
      ),
    ],
  };
  return el(".start.scrolls", steps[step](), line);
}
