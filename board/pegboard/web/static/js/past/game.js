// One past game: how it went, who played it, and whether it counts.

import { ask, keepRead, outcome } from "../ask.js";
import { el, fill, link, panel, row, table } from "../dom.js";
import { button, seatsForm } from "../forms.js";
import { hand } from "../game/cards.js";
import { scoreSheet } from "../game/sheet.js";
import { percent, say, sayAs } from "../words.js";
import { chart } from "./chart.js";
import { review } from "./review.js";
import { colourOf, marks, nameOf, result, whenEnded } from "./summary.js";

export function pastGameView(id) {
  const story = el(".stack");
  const reading = outcome();
  const seats = seatsForm((names) => ask("seats", { id, names }));
  const whole = el(".stack", { hidden: true }, story, panel(say("Who played"), seats.element));

  function draw(game) {
    const toggle = () => reading.attempt(() => ask("strike", { id, struck: !game.struck }));
    const label = game.struck ? say("Restore to the statistics") : say("Strike from the statistics");
    const about = el(".row.apart", row(result(game), marks(game)), button(label, toggle, { id: "strike" }));
    const head = panel([game.title, whenEnded(game)], about);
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
  return el(".view", row(link("#history", `← ${say("All games")}`)), keepRead(read, draw, reading), whole);
}

/** The race, marked where each deal begins or each round is scored. */
function axis({ race: points, sheet: rounds }) {
  const mark = ({ deal }, at) =>
    deal && deal !== points[at - 1]?.deal ? [[rounds ? at : at - 1, deal]] : [];
  const along = rounds ? sayAs("heading", "Round") : sayAs("heading", "Deal");
  return { along, end: points.length - 1, marks: points.flatMap(mark) };
}

function race(game) {
  if (game.result_only) return null;
  const points = (side) => game.race.map(({ scores }, at) => [at, scores[side]]);
  const line = ({ label }, side) => ({ label, colour: colourOf(side), points: points(side) });
  const about = say("A chart of the scores from start to finish");
  return panel(
    say("The race"),
    chart(about, game.sides.map(line), { ...axis(game), height: 260, dotted: false }),
  );
}

function odds(game) {
  if (!game.odds.length) return null;
  const title = say("The chance of winning, deal by deal");
  const points = (side) => game.odds.map(({ at, win }) => [at, win[side]]);
  const series = game.sides.map((_, side) => ({ colour: colourOf(side), points: points(side) }));
  const levels = [0, 0.5, 1].map((level) => [level, percent(level)]);
  const line = ({ at, deal, win }) => [
    deal,
    game.race[at].scores.join(" – "),
    ...win.map((it) => percent(it)),
  ];
  const headings = [sayAs("heading", "Deal"), say("Scores"), ...game.sides.map(nameOf)];
  const figures = table(title, headings, game.odds.filter(({ deal }) => deal).map(line));
  return panel(title, chart(title, series, { ...axis(game), levels }), figures);
}

function sheet(game) {
  const labels = game.sides.map((side) => side.label);
  return game.sheet?.length > 0 && panel(say("Score sheet"), scoreSheet(game.sheet, labels));
}

/** The hands and cribs whose cards were keyed or seen. */
function hands(game) {
  const holder = (seat) =>
    game.names[seat - 1] || game.sides.find((side) => side.seats.includes(seat))?.label;
  const line = ({ seat, crib, cards, points, claimed }) => [
    [el("bdi", holder(seat)), crib && el("small", ` ${say("Crib")}`)],
    hand(cards, "small"),
    [points, claimed !== null && claimed !== points && el("small", `${say("Claimed")} ${claimed}`)],
  ];
  function own({ deal, starter, hands: shown }) {
    const title = `${sayAs("heading", "Deal")} ${deal}`;
    const cut = starter ? [say("Starter"), " ", hand([starter], "small")] : "";
    return table(title, [title, cut, say("Points")], shown.map(line));
  }
  const known = game.deals.filter(({ starter, hands: shown }) => starter || shown.length);
  return known.length > 0 && panel(say("The hands"), el(".grid.wide", known.map(own)));
}
