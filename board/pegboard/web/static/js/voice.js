// What the board says, and in which voice. A screen reader is told everything, however little the voice says.

import { el, fill } from "./dom.js";
import { board, follow, kept, redraw, whenChanged } from "./state.js";
import { say } from "./words.js";

const VOLUMES = [0.15, 0.3, 0.5, 0.8, 1];
const RATE = 0.9;
const LACKING = ["language-unavailable", "voice-unavailable", "synthesis-failed"];
// Apple's toy voices and its oldest. Safari translates their names, so it is their addresses that tell.
const NOVELTY =
  /com\.apple\.(speech\.synthesis|eloquence)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

const synthesis = window.speechSynthesis;
// Android lists voices that it has yet to download. Only trying one shows that.
const failed = new Set();

/** "always", "never", or "used": only while this is the page on which a virtual board's keys are pressed. */
export const speaksHere = () => kept("speak") ?? (board.setup.virtual ? "used" : "never");

/** Such as ["en", "US"], from en-US, en_US or Firefox's eng-US-f000. */
function partsOf(tag) {
  const [language, region] = tag.split(/[-_]/);
  return [/^[a-z]{2,3}$/i.test(language) ? new Intl.Locale(language).language : "", region?.toUpperCase()];
}

/** Those for the board's language, the most fitting first. One that is not local would send its text to a server. */
export function localVoices() {
  const { language } = board.setup;
  const regions = navigator.languages
    .map(partsOf)
    .flatMap(([own, region]) => (own === language && region) || []);
  const merit = (voice) =>
    8 * (voice.name === kept(`voice.${language}`)) -
    4 * [voice.name, voice.voiceURI].some((text) => NOVELTY.test(text)) +
    2 * regions.includes(partsOf(voice.lang)[1]) +
    Boolean(voice.default);
  return (synthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && partsOf(voice.lang)[0] === language && !failed.has(voice.name))
    .sort((one, other) => merit(other) - merit(one));
}

export function speak(text) {
  const [voice] = localVoices();
  if (!voice) return;
  // Some systems obey <tags> and [[commands]], which a name may hold.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
  Object.assign(utterance, { voice, lang: voice.lang, rate: RATE, volume: VOLUMES[board.speech.volume - 1] });
  utterance.onerror = ({ error }) => {
    if (!LACKING.includes(error)) return;
    failed.add(voice.name);
    speak(text);
  };
  synthesis.speak(utterance);
}

export function followSpeech() {
  const [region, needsTap] = ["said", "tap-to-speak"].map((id) => document.getElementById(id));
  // Safari speaks only once it has done so from a tap, and until then fails without a word.
  let unlocked = false;
  function unlock() {
    if (unlocked || !board.setup || speaksHere() === "never" || !localVoices().length) return;
    unlocked = needsTap.hidden = true;
    speak("");
  }
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, unlock);
  // Browsers list their voices only some time after they are first asked.
  synthesis?.getVoices();
  synthesis?.addEventListener("voiceschanged", redraw);

  // What was said before the line opened is old news.
  let heard = null;
  follow("line", (line) => (heard = line === "open" ? board.speech.number : null));
  // A warning comes with no key, and so with no speech.
  const warn = whenChanged((news) => news && heard !== null && region.append(el("p", news)));
  follow("table", ({ warning }) => warn(warning));
  follow("speech", ({ pad, touch, number, cuts }) => {
    if (heard === null || number === heard) return;
    // The scoring view has buttons of its own, and no pad to speak of.
    const { said, announced } = (document.querySelector(".play") && touch) || pad;
    if (cuts && (synthesis?.speaking || synthesis?.pending)) synthesis.cancel();
    // A new element, so that the same words are announced again.
    fill(region, announced && el("p", announced));
    if (!said || !(speaksHere() === "always" || (speaksHere() === "used" && board.used))) return;
    fill(needsTap, say("Tap here to let this device speak")).hidden = unlocked || !localVoices().length;
    speak(said);
  });
}
