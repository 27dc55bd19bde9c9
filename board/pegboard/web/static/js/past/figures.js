// The statistics of one kind of game, as panels.

import { el, folded, link, list, note, panel, table } from "../dom.js";
import { RANKS, shownHand } from "../game/cards.js";
import { decimal, figure, percent, say, sayAs, signed, when } from "../words.js";
import { nameOf } from "./summary.js";
import { trend } from "./trend.js";

const MOST_MEETINGS = 4;

const restsOn = (count) =>
  el("small", sayAs("how many a mean rests on", "from {count}", { count: figure(count) }));
const withCount = (text, count) => count > 0 && [text, " ", restsOn(count)];
const outOf = (times, count) => say("{times} of {count}", { times: figure(times), count: figure(count) });
const mean = (of) => of && withCount(decimal(of.mean), of.count);
const share = (times, count) => withCount(percent(times / count), count);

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

const counted = (label, name) => [label, (who) => figure(who[name])];
const streaks = () => [
  counted(say("Wins in a row now"), "streak"),
  counted(say("Most wins in a row"), "longest_streak"),
];

function headToHead({ sides, games, luck }, cribbage) {
  const before = sides.some((side) => side.earlier)
    ? [counted(say("Won before"), "earlier"), counted(say("Won on this board"), "wins")]
    : [];
  const rows = [...before, ...(cribbage ? [counted(say("Wins by a skunk"), "skunks")] : []), ...streaks()];
  return panel(
    [say("Head to head"), say("Games here: {count}", { count: figure(games) })],
    list("ul.row.tally", sides, (side) => [el("b", figure(side.total)), el("bdi", side.label)]),
    compare(say("Head to head"), sides, rows),
    luck && el("p", luck.text),
  );
}

/** An evening of cribbage as clubs write it: game points, games won and the spread. */
function evening({ began, players }, ...more) {
  const title = say("An evening, as clubs write it");
  const headings = ["", say("Game points"), say("Games won"), say("Spread")];
  const line = (it) => [nameOf(it), figure(it.game_points), outOf(it.wins, it.games), signed(it.spread)];
  return panel([title, when(began, { dateStyle: "full" })], table(title, headings, players.map(line)), more);
}

/** The rows of mean points, in the games that `within` picks from a player's. `titled` says which those are. */
function means(within, titled = (name) => name) {
  const parts = { hand: say("Mean hand"), crib: say("Mean crib"), pegging: say("Mean pegging in a deal") };
  return Object.keys(parts).map((part) => [titled(parts[part]), (it) => mean(within(it)?.[part])]);
}

function cribbageRows(players) {
  const tables = [...new Set(players.flatMap((player) => Object.keys(player.by_players)))].sort();
  const inFiveCard = (name) => say("{figure}, five-card", { figure: name });
  const withPlayers = (count) => (name) => say("{figure}, {count} players", { figure: name, count });
  const ofClaims = (label, name) => [label, ({ claims }) => withCount(figure(claims[name]), claims.checked)];
  return [
    [say("Won after dealing first"), ({ dealt_first: own }) => share(own.wins, own.games)],
    [say("Won when the other dealt first"), ({ other_dealt_first: own }) => share(own.wins, own.games)],
    counted(say("Game points"), "game_points"),
    [say("Spread"), (player) => signed(player.spread)],
    counted(say("Wins by a skunk"), "skunks"),
    counted(say("Of those, double"), "double_skunks"),
    counted(say("Times skunked"), "skunked"),
    ...means((player) => player),
    ...means((player) => player.five_card, inFiveCard),
    ...tables.flatMap((count) => means((player) => player.by_players[count], withPlayers(count))),
    [say("Checked claims that were right"), ({ claims }) => share(claims.right, claims.checked)],
    ofClaims(say("Points missed"), "points_missed"),
    ofClaims(say("Points over-claimed"), "points_overclaimed"),
  ];
}

function bidRows() {
  const ways = { made: say("Bids made"), over: say("Took more than bid"), under: say("Took fewer than bid") };
  return Object.keys(ways).map((way) => [ways[way], ({ bids }) => share(bids[way], bids.count)]);
}

function overlooked(players) {
  const names = {
    fifteen: say("Fifteens"),
    pair: say("Pairs"),
    run: say("Runs"),
    flush: say("Flushes"),
    nobs: say("Nobs"),
    "thirty-one": say("Thirty-one"),
    go: say("Goes"),
  };
  const kinds = [...new Set(players.flatMap((player) => player.overlooked.map(({ kind }) => kind)))];
  const cell = (kind) => (player) => {
    const found = player.overlooked.find((one) => one.kind === kind);
    return found && outOf(found.times, found.of);
  };
  const unclear = [say("Short, cause unclear"), ({ claims }) => claims.unclear && figure(claims.unclear)];
  const title = say("What gets overlooked");
  const body = compare(title, players, [...kinds.map((kind) => [names[kind], cell(kind)]), unclear]);
  return body && panel(title, body, note(say("Times missed, out of the checked claims that held one.")));
}

function bestHands(players) {
  const code = (rank) => RANKS[rank - 1];
  const best = ({ points, ranks, starter, crib, game }) => [
    link(`#history/${game}`, points, "score"),
    shownHand(starter && code(starter), ranks.map(code), "small"),
    crib && el("small", say("Crib")),
  ];
  const own = (player) => el("div", el("h3", player.label), list("ol.best-hands", player.best_hands, best));
  const holders = players.filter((player) => player.best_hands.length);
  return holders.length > 0 && panel(say("Best hands"), el(".grid", holders.map(own)));
}

export function figures({ head_to_head: pairs, players, evenings: [last, ...earlier] }) {
  // A pair with only a tally, and no game yet, has no players listed: a tally is always of cribbage.
  const [cribbage, bids] = ["claims", "bids"].map((field) => players.every((player) => player[field]));
  const rows = [counted(say("Games"), "games"), counted(say("Games won"), "wins"), ...streaks()];
  rows.push([say("Mean final score"), (player) => mean(player.score)]);
  rows.push(...(cribbage ? cribbageRows(players) : bids ? bidRows() : []));
  const meetings = pairs.map((pair) => headToHead(pair, cribbage));
  const evenings = earlier.map((one) => evening(one));
  const others = (id, title, panels) => panels.length > 0 && folded(id, title, el(".grid.wide", panels));
  const ranked = note(
    say("Ranked by game points, then games won, then the spread: the points won or lost by."),
  );
  const known = note(say("A figure counts only the entries that could know it, and says how many."));
  return [
    el(".grid.wide", meetings.slice(0, MOST_MEETINGS)),
    others("meetings", say("Others who have played each other"), meetings.slice(MOST_MEETINGS)),
    cribbage && trend(players),
    last && evening(last, ranked),
    others("evenings", say("Earlier evenings"), evenings),
    players.length > 0 && panel(say("Players"), compare(say("Players"), players, rows), known),
    cribbage && [overlooked(players), bestHands(players)],
  ];
}
