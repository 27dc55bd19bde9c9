// The statistics, one kind of game at a time.

import { ask, keepRead } from "../ask.js";
import { el, fill, link, panel, row } from "../dom.js";
import { suggested } from "../forms.js";
import { board } from "../state.js";
import { sayAs } from "../words.js";
import { figures } from "./figures.js";
import { earlierTallies, renaming } from "./players.js";
import { noGames } from "./summary.js";

export function statisticsView(wanted = board.table.state.game) {
  const body = el(".stack");
  const tallies = earlierTallies();

  function draw([all, known]) {
    const played = Object.keys(all).filter((game) => all[game].head_to_head.length);
    const shown = played.includes(wanted) ? wanted : played[0];
    const choice = (game) =>
      link(`#statistics/${game}`, all[game].title, game === shown ? "button strong" : "button");
    const unnamed = Object.values(all).flatMap(({ players }) => players.filter(({ seat }) => seat));
    fill(
      body,
      played.length > 1 && row(played.map(choice)),
      shown ? figures(all[shown]) : panel(sayAs("tab", "Statistics"), noGames()),
      el("datalist", { id: "known" }, suggested([...known, ...unnamed.map(({ label }) => label)])),
    );
    tallies.show(Object.values(all).flatMap((game) => game.head_to_head));
  }

  const line = keepRead(() => Promise.all([ask("statistics"), ask("players")]), draw);
  return el(".view", line, body, el(".grid.wide", tallies.element, renaming()));
}
