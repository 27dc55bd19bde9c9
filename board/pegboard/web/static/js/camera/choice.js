// The three ways to place a camera, and choosing among this device's cameras or those plugged into the board.

import { ask } from "../ask.js";
import { el, fill } from "../dom.js";
import { select } from "../forms.js";
import { board, redrawn, viewSignal, watch } from "../state.js";
import { say } from "../words.js";
import { start, stop, wanted } from "./device.js";

export const SET_UPS = {
  phone: { title: "phoneTitle", help: "phoneHelp" },
  lid: { title: "lidTitle", help: "lidHelp" },
  hand: { title: "handTitle", help: "handHelp" },
};

export const drawing = (setUp) => el("img.drawing", { src: `/static/set-ups/${setUp}.svg`, alt: "" });
export const choicesOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

export function deviceChoice() {
  const element = el(".panel");
  const choice = ({ deviceId, label }, index) => ({
    value: deviceId,
    label: label || say("cameraNumber", { number: index + 1 }),
  });
  async function draw() {
    const all = wanted ? await navigator.mediaDevices.enumerateDevices() : [];
    const choices = all.filter(({ kind }) => kind === "videoinput").map(choice);
    const { setUp, device } = wanted ?? {};
    const choose = ({ value }) => start(setUp, value);
    fill(
      element,
      wanted && choices.length > 1 && select("device", say("whichCamera"), choices, device, choose),
    );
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
  const read = () => [choicesOf({ off: say("noOwnCamera"), ...board.camera.found }), board.camera.use];
  const draw = ([choices, use]) =>
    choices.length > 1 && select("own-camera", say("boardCamera"), choices, use, choose);
  return redrawn(el(".panel"), read, draw);
}
