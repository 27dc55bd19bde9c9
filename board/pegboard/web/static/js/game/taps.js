// A tap sends the table the keys that the pad would.

import { single } from "../forms.js";
import { press, pressing } from "../live.js";
import { board } from "../state.js";
import { allowSound } from "./sound.js";

/** What the prompt takes, even while it is covered: "points", "total", "card" or "dealer". Points let a doubt pass. */
export const takes = ({ state, scene, behind }) => (state.doubt ? "points" : (behind ?? scene).touch?.takes);

export const digits = (number) => [...String(number)];

export function tap(...keys) {
  allowSound();
  // A dark board spends the first key on waking, which would make a 1 of "2 P1".
  if (!board.picture.awake) keys.unshift("wake");
  press(...keys);
}

/** A click that gives keys, and so takes its own control away. No second click must reach the one in its place. */
export const tapping = (...keys) =>
  single((event) => pressing() || event.currentTarget.ariaDisabled || tap(...keys));
