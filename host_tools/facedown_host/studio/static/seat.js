// A student's phone, as one seat's hidden pad.

import { Pad } from "./pad.js";
import { byId, part, setText } from "./page.js";

/** @type {Record<string, [string, string]>} why the seat is not this phone's, and what to press */
const DISMISSALS = {
  taken: [
    "Another phone has this seat. Its owner can press Leave, or the teacher can free it.",
    "Try again",
  ],
  freed: ["This seat has been freed. To play at another table, scan its code.", "Sit down again"],
  elsewhere: ["This seat is open in another tab.", "Play here"],
  flooded: ["That was too many taps at once.", "Carry on"],
};
const OFFLINE = "The studio does not answer. If this lasts, check your Wi-Fi or tell the teacher.";
const MODES = { sound: "Sound", buzz: "Buzz", silent: "Silent" };

/** A random name for this browser, which is how a seat knows its phone again. */
function phoneId() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    if (!localStorage.phone) localStorage.phone = fresh;
    return localStorage.phone;
  } catch {
    return fresh; // storage is switched off, so the seat is this page's until it is reloaded
  }
}

const phone = phoneId();
const other = part("partner").dataset.letter;
const away = byId("away", HTMLDialogElement);
// Only a person takes a free seat. A phone that wakes in a pocket must not take it back.
let wantsSeat = true;

const pad = new Pad(() => `${location.pathname}/socket?phone=${phone}&take=${wantsSeat}`, {
  onState(state) {
    document.body.dataset.state = state;
    if (state === "online") wantsSeat = false;
    if (state === "offline") setText(part("partner"), "Connecting…");
    setText(part("offline"), state === "offline" ? OFFLINE : "");
    if (!DISMISSALS[state]) return;
    [part("why").textContent, part("again").textContent] = DISMISSALS[state];
    away.showModal();
  },
  onPartner: (isHere) => setText(part("partner"), isHere ? `${other} is here` : `No ${other} yet`),
});
part("table").append(pad.node);
pad.connect();

away.onclose = () => {
  wantsSeat = true;
  pad.connect();
};
document.onkeydown = (event) => {
  if (!away.open) pad.onKeyDown(event);
};
document.addEventListener("visibilitychange", () => {
  if (document.hidden) pad.disconnect();
  else if (!away.open) pad.connect();
});
// After a click on a button, Enter should be # again, and not that button.
document.onpointerup = () => {
  if (!away.open) pad.node.focus();
};
part("pause").onclick = () => pad.send("hold");
part("leave").onclick = () => {
  if (confirm("Leave this seat? The next phone to scan its code takes it.")) pad.send("leave");
};
part("sound").onclick = () => {
  const { piezo } = pad;
  const afterSound = "vibrate" in navigator ? "buzz" : "silent"; // an iPhone cannot buzz
  piezo.mode = piezo.mode === "sound" ? afterSound : piezo.mode === "buzz" ? "silent" : "sound";
  part("sound").textContent = MODES[piezo.mode];
  piezo.allow();
};
