// One past game: how it went, who played it, and whether it counts.

import { ask, keepRead, outcome } from "../ask.js";
import { el, fill, link, panel, row, table } from "../dom.js";
import { button, seatsForm, single } from "../forms.js";
import { hand } from "../game/cards.js";
import { scoreSheet } from "../game/sheet.js";
import { percent, say } from "../words.js";
import { chart } from "./chart.js";
import { review } from "./review.js";
import { colourOf, marks, nameOf, result, whenEnded } from "./summary.js";

export function pastGameView(id) {
  const story = el(".stack");
  const reading = outcome();
  const seats = seatsForm((names) => ask("seats", { id, names }));
  const whole = el(".stack", { hidden: true }, story, panel(say("whoPlayed"), seats.element));

  function draw(game) {
    const toggle = single(() => reading.attempt(() => ask("strike", { id, struck: !game.struck })));
    const strike = button(say(game.struck ? "restore" : "strike"), toggle, { id: "strike" });
    const head = panel(
      [game.title, whenEnded(game)],
      el(".row.apart", row(result(game), marks(game)), strike),
    );
    fill(story, head, review(game), race(game), odds(game), sheet(game), hands(game));
    seats.show(game.board ? game.names.slice(0, -1) : game.names, id);
    whole.hidden = false;
  }

  // UNDO may have brought the game back to the table, and then its result no longer stands.
  function gone(error) {
    whole.hidden = true;
    throw error;
  }
  const read = () => ask(`game?id=${encodeURIComponent(id)}`).catch(gone);
  return el(".view", row(link("#history", `← ${say("allGames")}`)), keepRead(read, draw, reading), whole);
}

/** The race, marked where each deal begins or each round is scored. */
function axis({ race: points, sheet: rounds }) {
  const deals = points.flatMap(({ deal }, at) =>
    deal && deal !== points[at - 1]?.deal ? [[rounds ? at : at - 1, deal]] : [],
  );
  return { along: say(rounds ? "round" : "deal"), end: points.length - 1, marks: deals };
}

function race(game) {
  if (game.result_only) return null;
  const points = (side) => game.race.map(({ scores }, at) => [at, scores[side]]);
  const series = game.sides.map(({ label }, side) => ({
    label,
    colour: colourOf(side),
    points: points(side),
  }));
  return panel(say("race"), chart(say("raceChart"), series, { ...axis(game), height: 260, dotted: false }));
}

function odds(game) {
  if (!game.odds.length) return null;
  const points = (side) => game.odds.map(({ at, win }) => [at, win[side]]);
  const series = game.sides.map((_, side) => ({ colour: colourOf(side), points: points(side) }));
  const levels = [0, 0.5, 1].map((level) => [level, percent(level)]);
  const line = ({ at, deal, win }) => [
    deal,
    game.race[at].scores.join(" – "),
    ...win.map((share) => percent(share)),
  ];
  const headings = [say("deal"), say("scores"), ...game.sides.map(nameOf)];
  const figures = table(say("odds"), headings, game.odds.filter(({ deal }) => deal).map(line));
  return panel(say("odds"), chart(say("odds"), series, { ...axis(game), levels }), figures);
}

function sheet(game) {
  const labels = game.sides.map((side) => side.label);
  return game.sheet?.length > 0 && panel(say("sheet"), scoreSheet(game.sheet, labels));
}

/** The hands and cribs whose cards were keyed or seen. */
function hands(game) {
  const holder = (seat) =>
    game.names[seat - 1] || game.sides.find((side) => side.seats.includes(seat))?.label;
  const line = ({ seat, crib, cards, points, claimed }) => [
    [el("bdi", holder(seat)), crib && el("small", ` ${say("crib")}`)],
    hand(cards, "small"),
    [points, claimed !== null && claimed !== points && el("small", `${say("claimed")} ${claimed}`)],
  ];
  function own({ deal, starter, hands: shown }) {
    const [title, cut] = [
      `${say("deal")} ${deal}`,
      starter ? [say("starter"), " ", hand([starter], "small")] : "",
    ];
    return table(title, [title, cut, say("handPoints")], shown.map(line));
  }
  const known = game.deals.filter(({ starter, hands: shown }) => starter || shown.length);
  return known.length > 0 && panel(say("handsTitle"), el(".grid.wide", known.map(own)));
}
