// Taking a backup off the board, and when that was last done.

import { ask, keepRead, pause } from "../ask.js";
import { el, fill, note, panel, row } from "../dom.js";
import { board, viewSignal } from "../state.js";
import { figure, say, when } from "../words.js";

const POLL_GAP = 1000; // milliseconds
const MOST_POLLS = 600;

export function backupPanel() {
  const [last, signal] = [el("div", { role: "status" }), viewSignal];
  let status;
  function show(found) {
    status = found;
    const taken = found.taken && say("Last backup: {when}", { when: when(found.at) });
    const since = say("Games not backed up: {count}", { count: figure(found.games_since) });
    fill(
      last,
      taken || say("No backup has been taken off this board."),
      found.games_since > 0 && el("p.doubt", since),
    );
  }
  // A page is not told when its download ends.
  async function awaitDownload() {
    for (let polls = 0; polls < MOST_POLLS && !signal.aborted; polls++) {
      await pause(POLL_GAP);
      const found = await ask("backup").catch(() => status);
      if (JSON.stringify(found) !== JSON.stringify(status)) return show(found);
    }
  }
  keepRead(() => ask("backup"), show);
  const file = (format) => ({ href: `/page/export?format=${format}`, download: "" });
  const whole = el("a.button", { ...file("json"), onclick: awaitDownload }, say("Download the backup"));
  const sheet = el("a.button", file("csv"), say("Download a spreadsheet"));
  const why = [
    !board.setup.virtual &&
      say("The board's memory card will not last for ever. Keep a backup somewhere else."),
    say("The backup holds everything, and can be imported on any board."),
    say("A built board also keeps one by itself, on any USB stick that is plugged in."),
  ];
  return panel(say("Keep a copy"), note(why.filter(Boolean).join(" ")), last, row(whole, sheet));
}
