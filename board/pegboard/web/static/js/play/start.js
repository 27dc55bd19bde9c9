// Between games. One question, what to play, and then who deals.

import { ask, outcome } from "../ask.js";
import { el, link, row } from "../dom.js";
import { button } from "../forms.js";
import { card, faceDown } from "../game/cards.js";
import { digits, takes, tapping } from "../game/taps.js";
import { gameOption, settings } from "../setup/settings.js";
import { board, redraw } from "../state.js";
import { say } from "../words.js";

// It outlasts a game, so that a rematch is one tap.
let step = "what";

function go(next) {
  step = next;
  redraw();
}

/** All that `start` draws from, or null if the start is not showing. */
export function startAbout(table) {
  const { kind, state, scene, players, way } = table;
  if (takes(table) !== "dealer" && state.phase !== "start") step = "dealer";
  if (kind !== "start") return null;
  const applies = ({ name, group }) =>
    group === "first" && name.includes(".") && !(way === "board" && name.endsWith(".players"));
  const games = gameOption().choices.filter(({ value }) => value !== "cribbage");
  // Nobody cuts with the board.
  const aside = [scene.title, way !== "board" && scene.news].filter(Boolean).join(" · ");
  return { step, games, players, aside, question: scene.touch.ask, rules: board.options.filter(applies) };
}

function ways(choose) {
  function way(id, cards, name, more, onclick) {
    const face = [
      el("span.hand", { "aria-hidden": true }, cards),
      el("span", el("b", name), " ", el("small", more)),
    ];
    return button(face, onclick, { id, class: "way" });
  }
  const [real, alone] = [choose({ game: "cribbage" }), choose({ game: "cribbage", alone: true })];
  const [fifteen, backs, trumps] = [["5H", "JS"].map(card), [faceDown(), faceDown()], ["AC", "KD"].map(card)];
  return [
    way("real", fifteen, say("Real cards"), say("Cribbage. You deal, and peg here."), real),
    way("alone", backs, say("Play the board"), say("Cribbage for one. It deals the cards."), alone),
    way("tricks", trumps, say("Another game"), say("Keep the score of a game of tricks."), () => go("game")),
  ];
}

export function start({ games, players, aside, question, rules }) {
  const { line, attempt } = outcome();
  async function begin(body) {
    await ask("start", body);
    go("dealer");
    if (body.alone) location.hash = "#scoreboard";
  }
  const choose = (body) => () => attempt(() => begin(body));
  const back = (text) => button(`← ${text}`, () => go("what"));
  const page = (title, ...parts) => el(".start.scrolls", el("h2", { tabindex: -1 }, title), parts, line);
  const game = ({ value, label }) => button(el("b", label), choose({ game: value }), { class: "way" });
  const dealer = (name, seat) =>
    button(el("bdi", name), tapping(...digits(seat + 1), "OK"), { id: `deals-${seat}`, class: "strong" });

  if (step === "what") return page(say("What will you play?"), el(".grid", ways(choose)));
  if (step === "game") return page(say("Which game?"), el(".grid", games.map(game)), back(say("Go back")));
  const others = el(".ways", back(say("Other games")), link("#setup", say("Names and rules")));
  const dealers = el(".grid.dealers", players.map(dealer));
  return page(question, el("p", aside), dealers, el(".grid.rules", row(settings(rules)), others));
}
