// The statistics of one kind of game, as panels.

import { el, folded, link, list, note, panel, table } from "../dom.js";
import { RANKS, shownHand } from "../game/cards.js";
import { decimal, figure, percent, say, signed, when } from "../words.js";
import { nameOf } from "./summary.js";
import { trend } from "./trend.js";

const MOST_MEETINGS = 4;

const withCount = (text, count) => [text, " ", el("small", say("restsOn", { count: figure(count) }))];
const outOf = (times, count) => say("outOf", { times: figure(times), count: figure(count) });
const mean = ({ mean, count }) => (count ? withCount(decimal(mean), count) : null);
const share = (times, count) => (count ? withCount(percent(times / count), count) : null);
const ofClaims = (points, { checked }) => (checked ? withCount(figure(points), checked) : null);

/** A column for each of `who`. A row that nobody has a figure for is left out. */
function compare(title, who, rows) {
  // More players than fit abreast go in further tables: a column out of sight would not be missed.
  const long = who.some(({ label }) => /[^\s-]{8}/.test(label));
  const abreast = (matchMedia("(max-width: 640px)").matches ? 3 : 5) - long;
  if (who.length > abreast) {
    const parts = [who.slice(0, abreast), who.slice(abreast)].map((some) => compare(title, some, rows));
    return parts.some(Boolean) && parts;
  }
  const filled = rows.map(([name, of]) => [name, who.map(of)]).filter(([, cells]) => cells.some(Boolean));
  const body = filled.map(([name, cells]) => [name, ...cells.map((cell) => cell || "–")]);
  return body.length > 0 && table(title, ["", ...who.map(nameOf)], body);
}

const counted = (word, name) => [say(word), (who) => figure(who[name])];
const streaks = () => [counted("streak", "streak"), counted("longestStreak", "longest_streak")];

function headToHead({ sides, games, luck }, cribbage) {
  const before = sides.some((side) => side.earlier)
    ? [counted("wonBefore", "earlier"), counted("wonHere", "wins")]
    : [];
  const rows = [...before, ...(cribbage ? [counted("skunks", "skunks")] : []), ...streaks()];
  return panel(
    [say("headToHead"), say("gamesCount", { count: figure(games) })],
    list("ul.row.tally", sides, (side) => [el("b", figure(side.total)), el("bdi", side.label)]),
    compare(say("headToHead"), sides, rows),
    luck && el("p", luck.text),
  );
}

/** An evening of cribbage as clubs write it: game points, games won and the spread. */
function evening({ began, players }, ...more) {
  const line = (own) => [
    nameOf(own),
    figure(own.game_points),
    outOf(own.wins, own.games),
    signed(own.spread),
  ];
  const results = table(
    say("evening"),
    ["", say("gamePoints"), say("won"), say("spread")],
    players.map(line),
  );
  return panel([say("evening"), when(began, { dateStyle: "full" })], results, more);
}

function cribbageRows(players) {
  const tables = [...new Set(players.flatMap((player) => Object.keys(player.by_players)))].sort();
  const parts = Object.entries({ hand: "meanHand", crib: "meanCrib", pegging: "meanPegging" });
  const means = (word, count, of) =>
    parts.map(([part, name]) => [
      say(word, { figure: say(name), count }),
      (player) => of(player) && mean(of(player)[part]),
    ]);
  return [
    [say("wonDealing"), ({ dealt_first: own }) => share(own.wins, own.games)],
    [say("wonNotDealing"), ({ other_dealt_first: own }) => share(own.wins, own.games)],
    counted("gamePoints", "game_points"),
    [say("spread"), (player) => signed(player.spread)],
    counted("skunks", "skunks"),
    counted("doubleSkunks", "double_skunks"),
    counted("skunked", "skunked"),
    ...parts.map(([part, word]) => [say(word), (player) => mean(player[part])]),
    ...means("inFiveCard", null, (player) => player.five_card),
    ...tables.flatMap((count) => means("withPlayers", count, (player) => player.by_players[count])),
    [say("claimsRight"), ({ claims }) => share(claims.right, claims.checked)],
    [say("pointsMissed"), ({ claims }) => ofClaims(claims.points_missed, claims)],
    [say("pointsOver"), ({ claims }) => ofClaims(claims.points_overclaimed, claims)],
  ];
}

function bidRows() {
  const ways = Object.entries({ made: "bidsMade", over: "bidsOver", under: "bidsUnder" });
  return ways.map(([way, word]) => [say(word), ({ bids }) => share(bids[way], bids.count)]);
}

function overlooked(players) {
  const kinds = [...new Set(players.flatMap((player) => player.overlooked.map(({ kind }) => kind)))];
  const cell = (kind) => (player) => {
    const found = player.overlooked.find((one) => one.kind === kind);
    return found && outOf(found.times, found.of);
  };
  const unclear = [say("unclear"), ({ claims }) => claims.unclear && figure(claims.unclear)];
  const body = compare(say("overlooked"), players, [
    ...kinds.map((kind) => [say(kind), cell(kind)]),
    unclear,
  ]);
  return body && panel(say("overlooked"), body, note(say("overlookedNote")));
}

function bestHands(players) {
  const code = (rank) => RANKS[rank - 1];
  const best = ({ points, ranks, starter, crib, game }) => [
    link(`#history/${game}`, points, "score"),
    shownHand(code(starter), ranks.map(code), "small"),
    crib && el("small", say("crib")),
  ];
  const own = (player) => el("div", el("h3", player.label), list("ol.best-hands", player.best_hands, best));
  const holders = players.filter((player) => player.best_hands.length);
  return holders.length > 0 && panel(say("bestHands"), el(".grid", holders.map(own)));
}

export function figures({ head_to_head: pairs, players, evenings: [last, ...earlier] }) {
  // A pair with only a tally, and no game yet, has no players listed: a tally is always of cribbage.
  const [cribbage, bids] = ["claims", "bids"].map((field) => players.every((player) => player[field]));
  const rows = [counted("games", "games"), counted("won", "wins"), ...streaks()];
  rows.push([say("meanScore"), (player) => mean(player.score)]);
  rows.push(...(cribbage ? cribbageRows(players) : bids ? bidRows() : []));
  const [meetings, evenings] = [
    pairs.map((pair) => headToHead(pair, cribbage)),
    earlier.map((one) => evening(one)),
  ];
  const others = (word, panels) => panels.length > 0 && folded(word, say(word), el(".grid.wide", panels));
  return [
    el(".grid.wide", meetings.slice(0, MOST_MEETINGS)),
    others("otherMeetings", meetings.slice(MOST_MEETINGS)),
    cribbage && trend(players),
    last && evening(last, note(say("eveningNote"))),
    others("otherEvenings", evenings),
    players.length > 0 &&
      panel(say("players"), compare(say("players"), players, rows), note(say("figuresNote"))),
    cribbage && [overlooked(players), bestHands(players)],
  ];
}
