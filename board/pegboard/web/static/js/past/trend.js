// The points that each player gave away a game, over time.

import { el, folded, note, panel, table } from "../dom.js";
import { decimal, figure, say, when } from "../words.js";
import { chart } from "./chart.js";

const COLOURS = { throws: "#ecc77e", pegging: "#8fc7ff", counting: "#ffab9b" };
const KINDS = Object.keys(COLOURS);

function own({ label, trend: spans }, place) {
  const kinds = KINDS.filter((kind) => spans.some((span) => span[kind] !== null));
  const upTo = spans.map((_, at) => spans.slice(0, at + 1).reduce((sum, { games }) => sum + games, 0));
  const line = (span, at) => [
    [figure(upTo[at]), " ", el("small", when(span.ended, { dateStyle: "short" }))],
    ...kinds.map((kind) => decimal(span[kind])),
  ];
  const names = { throws: say("Throws"), pegging: say("Pegging"), counting: say("Counting") };
  const headings = [say("Games"), ...kinds.map((kind) => names[kind])];
  const figures = table(label, headings, spans.map(line));
  const points = (kind) => spans.flatMap((span, at) => (span[kind] === null ? [] : [[at + 0.5, span[kind]]]));
  const series = kinds.map((kind) => ({ label: names[kind], colour: COLOURS[kind], points: points(kind) }));
  const marks = upTo.map((games, at) => [at + 0.5, games]).filter((_, at) => upTo.at(-1) < 100 || at % 2);
  const axis = { along: say("Games"), end: spans.length, marks };
  const drawn = chart(say("Points given away a game"), series, axis);
  const body = spans.length < 2 ? figures : [drawn, folded(`trend-${place}`, say("The figures"), figures)];
  return el(".stack", el("h3", el("bdi", label)), body);
}

export function trend(players) {
  // The expert gives nothing away.
  const erring = players.filter((player) => player.trend.some((span) => KINDS.some((kind) => span[kind])));
  const help = note(say("From each game's review, oldest first. Lower is better."));
  return erring.length > 0 && panel(say("Points given away a game"), el(".grid.wide", erring.map(own)), help);
}
