// A tap sends the table the keys that the pad would.

import { press, pressing } from "../live.js";
import { board } from "../state.js";

/** What the prompt takes, even while it is covered: "points", "total", "card" or "dealer". Points let a doubt pass. */
export const takes = ({ state, scene, behind }) => (state.doubt ? "points" : (behind ?? scene).touch?.takes);

export const digits = (number) => [...String(number)];

export function tap(...keys) {
  // A dark board spends the first key on waking, which would make a 1 of "2 P1".
  if (!board.picture.awake) keys.unshift("wake");
  press(...keys);
}

/** A click that gives keys. Until the board has answered the last, its control may be out of date. */
export const tapping =
  (...keys) =>
  ({ currentTarget }) =>
    pressing() || currentTarget.ariaDisabled || tap(...keys);
