// For a tablet stood on the table: names, scores, the track and the last verdict, to be read at two metres.

import { el, fill, whenChanged } from "../dom.js";
import { follow } from "../live.js";
import { say } from "../words.js";

const MAX_STACKED = 4;

export function scoreboardView(signal) {
  const list = el("ol");
  const news = el("p", { class: "news" });
  const draw = whenChanged(({ sides, goal, skunk_lines: lines, turn, winners, backs, told }) => {
    // A game with no goal is drawn from its lowest score, or zero, to its highest.
    const scores = sides.map((side) => side.score);
    const [low, high] = [Math.min(0, ...scores), goal ?? Math.max(1, ...scores)];
    const at = (hole) => ({ "--at": `${(100 * (hole - low)) / (high - low)}%` });
    const side = ({ label, colour, score, seats }, index) =>
      el(
        "li",
        { "--colour": `#${colour}`, "aria-current": (seats.includes(turn) || winners.includes(index + 1)) && "true" },
        el("bdi", { class: "name", "--letters": [...label].length }, breakable(label)),
        el("b", {}, String(score)),
        el(
          "span",
          { class: "run", "aria-hidden": "true" },
          el("i", { class: "gone", ...at(score) }),
          backs && el("i", { class: "back", ...at(backs[index]) }),
          lines.map((hole) => el("i", { class: "skunk", ...at(hole) })),
          el("i", { class: "front", ...at(score) }),
        ),
      );
    const columns = sides.length > MAX_STACKED ? 2 : 1;
    list.style.setProperty("--columns", columns);
    list.style.setProperty("--rows", Math.ceil(sides.length / columns));
    fill(list, sides.map(side));
    fill(news, told);
  });
  follow(
    "table",
    (table) => {
      const { sides, goal, skunk_lines, state } = table;
      const { turn, winners, back_pegs: backs } = state;
      draw({ sides, goal, skunk_lines, turn, winners, backs, told: told(table) });
    },
    signal,
  );
  keepAwake(signal);
  const close = el("a", { href: "#board" }, say("close"));
  return el("section", { class: "scoreboard", "aria-label": say("scoreboard") }, list, el("div", {}, news, close));
}

// Long partners' names then part between the two, and not within one.
function breakable(label) {
  return label.split("+").flatMap((name, index) => (index ? ["+", el("wbr"), name] : [name]));
}

function told({ state, sides, verdict, entries, title }) {
  if (state.phase === "start") return title;
  if (state.winners.length === 1) {
    const { label, seats } = sides[state.winners[0] - 1];
    return `${label} ${say(seats.length > 1 ? "partnersWin" : "wins")}`;
  }
  return verdict ? `${verdict.title.replace(/[^!]$/, "$&.")} ${verdict.text}` : (entries[0]?.text ?? title);
}

// Browsers offer this only on localhost, as the page has no certificate.
function keepAwake(signal) {
  const hold = async () => {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", () => document.hidden || hold(), { signal });
  hold();
}
