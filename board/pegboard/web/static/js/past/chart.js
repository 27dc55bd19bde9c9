// A line chart, drawn at the size it is shown so that its text stays readable.

import { el, fill, list, named, onResize, svg } from "../dom.js";
import { figure } from "../words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 12, 10, 24];
const LABEL_WIDTH = 22;
// Lines differ by more than colour.
const DASHES = [null, "9 4", "2 4", "12 3 2 3"];

/** Round numbers that reach from `low` to `high`, each with its label. */
function roundLevels(low, high) {
  const step = [1, 2, 5, 10, 20, 30, 50, 100, 200].find((size) => (high - low) / size <= 6) ?? 500;
  const first = Math.ceil(low / step);
  const levels = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return levels.map((level) => [level, figure(level)]);
}

const stroke = (d, colour, index) =>
  svg("path.series", { d, "--colour": colour, "stroke-dasharray": DASHES[index % DASHES.length] });

/**
 * Each of `series` has a `colour`, `points` as [x, y], and perhaps a `label` for the legend.
 * `levels` and `marks` are [value, label] on y and on x, which `along` names and which runs to `end`.
 */
export function chart(label, series, { along, end, marks, levels, height = 170, dotted = true }) {
  const values = series.flatMap(({ points }) => points.map(([, value]) => value));
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const picture = svg("svg", { height, ...named(label, "img") });

  function draw(width) {
    const x = (value) => LEFT + (value / Math.max(1, end)) * (width - LEFT - RIGHT);
    const y = (value) => TOP + ((high - value) / (high - low)) * (height - TOP - BOTTOM);
    const level = ([value, text]) => [
      svg("path", { d: `M${LEFT} ${y(value)}H${width - RIGHT}` }),
      svg("text", { x: LEFT - 7, y: y(value) + 4, "text-anchor": "end" }, text),
    ];
    let free = 0;
    function mark([value, text]) {
      if (x(value) < free) return null;
      free = x(value) + LABEL_WIDTH;
      const name = svg("text", { x: x(value), y: height - 6, "text-anchor": "middle" }, text);
      return [svg("path", { d: `M${x(value)} ${TOP}V${height - BOTTOM}` }), name];
    }
    function line({ colour, points }, index) {
      const places = points.map(([at, value]) => [x(at), y(value)]);
      const dot = ([cx, cy]) => svg("circle.series", { cx, cy, r: 2, "--colour": colour });
      return [stroke(`M${places.join("L")}`, colour, index), dotted && places.map(dot)];
    }
    const axis = marks.length > 0 && svg("text", { x: 0, y: height - 6 }, along);
    fill(picture, axis, (levels ?? roundLevels(low, high)).map(level), marks.map(mark), series.map(line));
  }

  const swatch = (colour, index) =>
    svg("svg", { width: 30, height: 6, "aria-hidden": true }, stroke("M0 3H30", colour, index));
  const key = ({ label: name, colour }, index) => [swatch(colour, index), el("bdi", name)];
  return [series[0].label && list("ul.row.legend", series, key), onResize(el(".chart", picture), draw)];
}
