// Past games, newest first, a page at a time.

import { ask, keepRead, outcome } from "../ask.js";
import { el, fill, focus, list, panel, row } from "../dom.js";
import { button } from "../forms.js";
import { say, sayAs } from "../words.js";
import { backupPanel } from "./backup.js";
import { restorePanel } from "./restore.js";
import { marks, noGames, result, whenEnded } from "./summary.js";

// How far the list had been read when a game was opened from it, so as to come back to the same place.
let left = null;

addEventListener("hashchange", () => {
  if (!location.hash.startsWith("#history")) left = null;
});

export function historyView() {
  const body = el(".stack");
  const reading = outcome();
  let [back, shown] = [left, { games: [] }];
  left = null;

  function line(game) {
    const id = `game-${game.id}`;
    const onclick = ({ currentTarget }) =>
      (left = { id, count: shown.games.length, top: currentTarget.getBoundingClientRect().top });
    const about = el("span.row.note", `${game.title} · ${whenEnded(game)}`, marks(game));
    const opens = { id, href: `#history/${game.id}`, class: game.struck && "is-struck", onclick };
    return el("a.row.apart", opens, result(game), about);
  }

  async function withOlder({ games, next }) {
    const older = await ask(`history?before=${encodeURIComponent(next)}`);
    return { games: [...games, ...older.games], next: older.next };
  }

  async function read() {
    let found = await ask("history");
    while (found.next && found.games.length < (back?.count ?? shown.games.length))
      found = await withOlder(found);
    return found;
  }

  async function readOlder() {
    const before = shown;
    const found = await withOlder(before);
    // A second press, or a reload meanwhile, must not add a page twice.
    if (shown !== before) return;
    draw(found);
    body.querySelectorAll("a")[before.games.length]?.focus();
  }

  function draw(found) {
    shown = found;
    const older = button(say("Older games"), () => reading.attempt(readOlder), { id: "older" });
    fill(
      body,
      found.games.length ? list("ol.lines.games", found.games, line) : noGames(),
      found.next && row(older),
    );
    const opened = back && document.getElementById(back.id);
    if (opened) scrollBy(0, opened.getBoundingClientRect().top - back.top);
    focus(opened);
    back = null;
  }

  function drawAfresh(found) {
    draw(found);
    // The games that a restore adds would push its last word out of sight.
    restoring.querySelector(".done:not(:empty)")?.scrollIntoView({ block: "center" });
  }

  const restoring = restorePanel();
  const games = panel(sayAs("tab", "History"), body, keepRead(read, drawAfresh, reading));
  return el(".view", games, backupPanel(), restoring);
}
