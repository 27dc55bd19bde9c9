// Joining a built board to a Wi-Fi network.

import { ask, outcome } from "../ask.js";
import { el, fill, folded, note, row } from "../dom.js";
import { field } from "../forms.js";
import { board, follow, shownWhile, watch } from "../state.js";
import { say } from "../words.js";

// A phone must not mend, capitalise or remember what is typed here.
const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export function wifi() {
  const { line, tell } = outcome();
  const send = (route, body) => ask(route, body).catch((error) => tell(error.message, "failed"));
  const join = (asked) => send("wifi/join", asked);
  const joining = folded("wifi", say("Join a Wi-Fi network"), joinForm(join));
  joining.ontoggle = () => joining.open && send("wifi/scan", {});
  follow("machine", ({ wifi: now }) => now && tell(now.news, now.failed ? "failed" : "done"));
  const hotspot = el(
    "p",
    say("You are on the board's own Wi-Fi. It stops 15 minutes after the last phone leaves."),
  );
  shownWhile(hotspot, () => board.machine.wifi?.hotspot);
  return shownWhile(el(".stack.wifi", hotspot, joining, line), () => board.machine.built);
}

function joinForm(join) {
  let networks = [];
  const choice = el("select", { id: "wifi-network", onchange: fit });
  const name = el("input", { id: "wifi-name", ...AS_TYPED });
  const password = el("input", { id: "wifi-password", type: "password", ...AS_TYPED });
  const onchange = ({ target }) => (password.type = target.checked ? "text" : "password");
  const reveal = el("label.tick", el("input", { type: "checkbox", onchange }), say("Show the password"));
  const [nameField, passwordField] = [field(say("Its name"), name), field(say("Password"), password)];
  const chosen = () => networks[choice.selectedIndex];

  function fit() {
    nameField.hidden = Boolean(chosen());
    passwordField.hidden = reveal.hidden = Boolean(chosen()?.open);
  }

  function offer(found) {
    // A fresh list must not move the choice to another network, nor away from a name that is being typed.
    const wanted = chosen()?.name ?? name.value;
    const place = found.findIndex((network) => network.name === wanted);
    if (wanted && place < 0) name.value = wanted;
    networks = found;
    const options = found.map((network) => el("option", network.name));
    fill(choice, options, el("option", say("Another network…")));
    choice.selectedIndex = place >= 0 ? place : wanted ? found.length : 0;
    fit();
  }
  watch(() => board.machine.wifi?.networks ?? [], offer);

  const onsubmit = () => join({ name: chosen()?.name ?? name.value, password: password.value });
  const fields = el(".grid", field(say("Network"), choice), nameField, passwordField);
  const warning = say(
    "This page loses the board while it joins. The board's screen then says what to do next.",
  );
  return el("form", { onsubmit }, fields, reveal, note(warning), row(el("button.strong", say("Join"))));
}
