// Why a game was won or lost, and trying its worst decisions again. The board sends the sentences.

import { ask, outcome } from "../ask.js";
import { el, fill, list, named, note, panel, row, table } from "../dom.js";
import { button } from "../forms.js";
import { card, cardButton, starter } from "../game/cards.js";
import { decimal, say, sayAs, signed } from "../words.js";
import { nameOf } from "./summary.js";

// The selector after a suit's sign keeps a phone from drawing it as an emoji.
const line = (selector, text) => el(selector, text.replace(/[♠♥♣♦]/g, "$&\ufe0e"));

function position(held, cut, laid) {
  const group = (word, cards) => cards.length > 0 && el("div", el("small", word), el(".hand", cards));
  return row(
    group(say("Cards"), held.map(card)),
    cut && group(say("Starter"), [starter(cut)]),
    group(say("Laid so far"), laid.map(card)),
  );
}

export function review(game) {
  if (!game.review) return game.no_review && note(game.no_review);
  const { headline, unknown, sides } = game.review;
  const lost = (kind) => sides.map((side) => decimal(side[kind]));
  const rows = [
    [say("Points lost by throws"), ...lost("throws")],
    [say("Points lost in pegging"), ...lost("pegging")],
    [say("Points lost in counting"), ...lost("counting")],
    [say("Luck"), ...sides.map(({ luck }) => (luck === null ? "–" : signed(Math.round(luck) || 0)))],
  ].filter(([, ...figures]) => figures.some((figure) => figure !== "–"));
  function worst({ label, worst: all }) {
    const decisions = all.map((made) => decision(made, game));
    const title = el("h3", say("What cost {name} most", { name: label }));
    return all.length > 0 && [title, el("ol.grid.decisions", decisions)];
  }
  return panel(
    say("The review"),
    line("p.headline", headline),
    unknown.map((text) => line("p.note", text)),
    sides.slice(0, game.board ? 1 : 2).map(worst),
    rows.length > 0 && [
      table(say("The review"), ["", ...sides.map(nameOf)], rows),
      note(say("Luck is how far the hands and cribs were above average. A dash is not known.")),
    ],
  );
}

function decision(made, game) {
  const element = el("li.panel", { tabindex: -1 });
  const show = (...parts) => fill(element, el("small", made.position), parts);
  const open = () => show(trial(made, game, close));
  function tell() {
    const words = [line("b", made.choice), line("p", made.why), line("p.quiet", made.cost)];
    const again = game.board && made.kind !== "counting" && row(button(say("Try it again"), open));
    return show(position(made.cards, made.starter, made.laid), words, again);
  }
  const close = () => tell().querySelector("button").focus();
  return tell();
}

/** The board keeps nothing of a trial, so each request has all the choices so far. */
function trial(made, game, close) {
  const { line: failure, attempt } = outcome();
  const [told, felt] = [el(".stack", { role: "status" }), el(".stack", { tabindex: -1 })];
  const from = { id: game.id, deal: made.deal, ...(made.kind === "pegging" && { laid: made.laid.length }) };

  async function show(choices) {
    const query = new URLSearchParams({ ...from, choices: choices.join(" ") });
    const { fault, ...now } = await ask(`again?${query}`);
    const judged = fault
      ? [line("b", fault.choice), line("p", `${fault.why} ${fault.cost}`)]
      : el("b.good", say("Well chosen: the expert has nothing better."));
    fill(told, now.judged && judged, list("ul.quiet", now.story), line("b", now.ask));
    const count = `${sayAs("of the cards laid", "Count")} ${now.count}`;
    const standing = now.count !== null && el("p", `${count} · ${say("Scores")} ${now.scores.join("–")}`);
    const choice = (code) =>
      cardButton(null, code, () => play(...choices, code), { disabled: !now.playable.includes(code) });
    const held = el(".hand.choices", named(say("Your cards")), now.hand.map(choice));
    fill(felt, position([], now.starter, now.pile), standing, held);
  }
  const play = (...choices) => attempt(() => show(choices));
  const restart = button(say("Start again"), () => play());
  play();
  return [told, felt, failure, row(restart, button(say("Close"), close))];
}
