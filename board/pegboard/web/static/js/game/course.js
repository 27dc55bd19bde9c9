// Where the holes of a track lie, on streets that wind to and fro. Both tracks are drawn from this.

export const GROUP = 5;
const GAP = 0.6; // between groups, in holes

/** `spare` is the room beside each street, in lanes. */
export function course({ width, height, streets, spare }, lanes, goal) {
  const holes = GROUP * Math.max(1, Math.ceil((goal - 1) / streets / GROUP));
  const row = height / streets / (lanes + spare);
  const margin = row * (lanes * 0.5 + 1.4);
  const step = (width - 2 * margin) / (holes - 1 + (holes / GROUP - 1) * GAP);
  const streetOf = (hole) => Math.max(0, Math.floor((Math.min(hole, goal - 1) - 1) / holes));

  function at(lane, hole) {
    const street = streetOf(hole);
    const place = hole - 1 - street * holes;
    const inside = Math.max(0, Math.min(holes - 1, place));
    // The start and the finish stand just off the ends.
    const off = Math.sign(place - inside) * row * 1.2;
    const along = margin + (inside + Math.floor(inside / GROUP) * GAP) * step + off;
    const [middle, aside] = [((street + 0.5) * height) / streets, (lane - (lanes - 1) / 2) * row];
    return street % 2 ? [width - along, middle - aside] : [along, middle + aside];
  }

  /** A lane's path, from the start to a hole. */
  function path(lane, hole) {
    const bends = Array.from({ length: streetOf(hole) }, (_, street) => {
      const [from, to] = [at(lane, (street + 1) * holes), at(lane, (street + 1) * holes + 1)];
      const radius = (to[1] - from[1]) / 2;
      return `L${from}A${radius * 0.75},${radius} 0 0 ${1 - (street % 2)} ${to}`;
    });
    return `M${at(lane, 0)}${bends.join("")}L${at(lane, hole)}`;
  }

  /** The path of a line across every lane, just after a hole. */
  function across(hole) {
    const [[x, first], [, last], [next, below]] = [at(0, hole), at(lanes - 1, hole), at(0, hole + 1)];
    const middle = below === first ? (x + next) / 2 : x + Math.sign(x - width / 2) * step * 0.8;
    return `M${middle},${Math.min(first, last) - row * 0.6}V${Math.max(first, last) + row * 0.6}`;
  }
  return { at, path, across, row, step };
}
