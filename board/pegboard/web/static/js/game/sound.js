// The buzzer: its tunes, quietly, through WebAudio.

import { board, follow, viewSignal } from "../state.js";

const VOLUME = 0.05;
const FADE = 0.004; // seconds, so that a note starts and ends without a click

let audio = null;
let playing = null;

/** A browser lets a page make sound only from a click or a key on. One that is locked down has no WebAudio. */
function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio?.state === "suspended") audio.resume();
}

export function followBuzzer() {
  for (const name of ["click", "keydown"]) addEventListener(name, allowSound, { signal: viewSignal });
  let heard = board.sound.played;
  follow("sound", ({ tune, played }) => {
    if (played > heard && audio && !document.hidden) play(tune);
    heard = played;
  });
}

function play(tune) {
  playing?.stop(); // there is one buzzer, so a new tune cuts the last one short
  playing = new OscillatorNode(audio, { type: "triangle" });
  const loudness = new GainNode(audio, { gain: 0 });
  let time = audio.currentTime;
  for (const [hertz, milliseconds] of tune) {
    if (hertz) {
      playing.frequency.setValueAtTime(hertz, time);
      loudness.gain.setTargetAtTime(VOLUME, time, FADE / 2);
    }
    time += milliseconds / 1000;
    loudness.gain.setTargetAtTime(0, Math.max(0, time - FADE), FADE / 2);
  }
  playing.connect(loudness).connect(audio.destination);
  playing.start();
  playing.stop(time + 4 * FADE);
}
