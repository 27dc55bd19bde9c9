// What this device alone remembers: whether it speaks and in which voice, and whether typed letters are keys.

import { el, note } from "../dom.js";
import { choicesOf, select } from "../forms.js";
import { board, keep, kept, redrawn } from "../state.js";
import { localVoices, speak, speaksHere } from "../voice.js";
import { say, sayAs } from "../words.js";

function choice(name, label, choices, chosen) {
  return select(name, label, choicesOf(choices), chosen, ({ value }) => {
    keep(name, value);
    window.speechSynthesis?.cancel();
    if (name.startsWith("voice") || value === "always") speak(say("This device will speak."));
  });
}

export function device() {
  const { virtual, language } = board.setup;
  // A built board's keys are never pressed on a page.
  const whens = virtual ? { used: say("When its keys are used") } : {};
  Object.assign(whens, { never: sayAs("speak here", "Never"), always: sayAs("speak here", "Always") });
  const onOff = { on: say("On"), off: say("Off") };
  const none = say(
    "This device has no voice of its own for this language. Add one in its settings, under speech.",
  );
  const voices = () => Object.fromEntries(localVoices().map(({ name }) => [name, name]));
  const read = () => [speaksHere(), voices(), localVoices()[0]?.name, kept("typing") ?? "on"];
  return redrawn(el(".grid"), read, ([when, all, voice, typing]) => [
    choice("speak", say("Speak on this device"), whens, when),
    voice ? choice(`voice.${language}`, say("This device's voice"), all, voice) : note(none),
    virtual && choice("typing", say("Typing presses the board's keys"), onOff, typing),
  ]);
}
