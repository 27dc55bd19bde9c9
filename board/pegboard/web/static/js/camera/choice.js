// The three ways to place a camera, and choosing among this device's cameras or those plugged into the board.

import { ask } from "../ask.js";
import { el, fill } from "../dom.js";
import { choicesOf, select } from "../forms.js";
import { board, redrawn, viewSignal, watch } from "../state.js";
import { say, sayAs } from "../words.js";
import { start, stop, wanted } from "./device.js";

export const setUps = () => ({
  phone: {
    title: say("A phone on a stand"),
    help: say(
      "Put the phone on a stand or over the edge of a tall box, about 40 cm up, with its back camera looking down at the cards. Plug it in, and leave its page open.",
    ),
  },
  lid: {
    title: say("A laptop's lid"),
    help: say(
      "Tilt the lid toward the table until the webcam sees the cards in front of the laptop. A few books under it give a better view.",
    ),
  },
  hand: {
    title: say("A hand held up"),
    help: say(
      "Hold the hand and the starter up to the webcam for a second, fanned so that a corner of each card shows.",
    ),
  },
});

export const drawing = (setUp) => el("img.drawing", { src: `/static/set-ups/${setUp}.svg`, alt: "" });

export function deviceChoice() {
  const element = el(".panel");
  const choice = ({ deviceId, label }, index) => ({
    value: deviceId,
    label: label || say("Camera {number}", { number: index + 1 }),
  });
  async function draw() {
    const all = wanted ? await navigator.mediaDevices.enumerateDevices() : [];
    const choices = all.filter(({ kind }) => kind === "videoinput").map(choice);
    if (!wanted || choices.length < 2) return fill(element);
    const { setUp, device } = wanted;
    const choose = ({ value }) => start(setUp, value);
    fill(element, select("device", say("Which camera"), choices, device, choose));
  }
  navigator.mediaDevices?.addEventListener("devicechange", draw, { signal: viewSignal });
  watch(() => wanted, draw);
  return element;
}

export function ownChoice() {
  async function choose({ value: camera }) {
    if (camera !== "off") await stop();
    await ask("camera/use", { camera });
    if (camera !== "off") location.hash = "#camera/aim";
  }
  const read = () => [choicesOf({ off: sayAs("camera", "None"), ...board.camera.found }), board.camera.use];
  const draw = ([choices, use]) =>
    choices.length > 1 && select("own-camera", say("The board's own camera"), choices, use, choose);
  return redrawn(el(".panel"), read, draw);
}
