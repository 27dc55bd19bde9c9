// What this device alone remembers: whether it speaks and in which voice, and whether typed letters are keys.

import { el, note } from "../dom.js";
import { select } from "../forms.js";
import { board, keep, kept, redrawn } from "../state.js";
import { localVoices, speak, speaksHere } from "../voice.js";
import { say } from "../words.js";

const worded = (words) => Object.entries(words).map(([value, word]) => ({ value, label: say(word) }));

function choice(name, word, choices, chosen) {
  return select(word, say(word), choices, chosen, ({ value }) => {
    keep(name, value);
    window.speechSynthesis?.cancel();
    if (word === "whichVoice" || value === "always") speak(say("willSpeak"));
  });
}

export function device() {
  const { virtual, language } = board.setup;
  // A built board's keys are never pressed on a page.
  const whens = worded({
    ...(virtual && { used: "speakWhenUsed" }),
    never: "speakNever",
    always: "speakAlways",
  });
  const voices = () => localVoices().map(({ name }) => ({ value: name, label: name }));
  const read = () => [speaksHere(), voices(), kept("typing") ?? "on"];
  return redrawn(el(".grid"), read, ([when, all, typing]) => [
    choice("speak", "speakHere", whens, when),
    all.length ? choice(`voice.${language}`, "whichVoice", all, all[0].value) : note(say("noVoice")),
    virtual && choice("typing", "typedKeys", worded({ on: "on", off: "off" }), typing),
  ]);
}
