// Past games, newest first, a page at a time.

import { ask, keepRead, outcome } from "../ask.js";
import { el, fill, focus, list, note, panel, row } from "../dom.js";
import { button } from "../forms.js";
import { say } from "../words.js";
import { backupPanel, restorePanel } from "./backup.js";
import { marks, result, whenEnded } from "./summary.js";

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
    return el(
      "a.row.apart",
      { id, href: `#history/${game.id}`, class: game.struck && "is-struck", onclick },
      result(game),
      about,
    );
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
    // A second click, or a reload meanwhile, must not add a page twice.
    if (shown !== before) return;
    draw(found);
    body.querySelectorAll("a")[before.games.length]?.focus();
  }

  function draw(found) {
    shown = found;
    const older = found.next && row(button(say("older"), () => reading.attempt(readOlder), { id: "older" }));
    fill(body, found.games.length ? list("ol.lines.games", found.games, line) : note(say("noGames")), older);
    const opened = back && document.getElementById(back.id);
    if (opened) scrollBy(0, opened.getBoundingClientRect().top - back.top);
    focus(opened);
    back = null;
  }

  return el(
    ".view",
    panel(say("history"), body, keepRead(read, draw, reading)),
    backupPanel(),
    restorePanel(),
  );
}
