// The students: who is here, the door, and helping one to get back in.

import { ask, attempt, byId, liveList, make, onPress, part, setText } from "../page.js";
import { change, watchRoom } from "../room.js";

/** @typedef {import("../room.js").Student} Student */

const FEW = 12; // more than this are worth searching
const dialog = byId("student", HTMLDialogElement);
const [door, asksNames, find] = ["door", "asks-names", "find"].map((id) =>
  byId(id, HTMLInputElement),
);
/** @type {Student[]} */
let students = [];
/** @type {Student} */
let opened;

/** @param {Student} student */
const called = ({ name, pseudonym }) => (name ? `${name} (${pseudonym})` : pseudonym);

/** @param {Student} student */
function studentRow(student) {
  const name = make("span");
  const aside = make("span", { className: "faint" });
  const open = make("button", {}, name, " ", aside);
  onPress(open, async () => {
    opened = student;
    setText(part("return-code"), (await ask("student/code", { number: student.number })).code);
    setText(part("student-title"), called(student));
    part("ask-team").hidden = student.team === null;
    dialog.showModal();
  });
  return {
    node: make("li", {}, open),
    /** @param {Student} latest */
    update(latest) {
      student = latest;
      setText(name, student.name || student.pseudonym);
      const facts = [student.name && student.pseudonym, student.team, !student.here && "away"];
      setText(aside, facts.filter(Boolean).join(" · "));
      open.classList.toggle("here", student.here);
    },
  };
}

const showRows = liveList(
  part("students"),
  (/** @type {Student} */ s) => `${s.number}`,
  studentRow,
);

function showStudents() {
  const wanted = find.value.trim().toLowerCase();
  showRows(students.filter((student) => called(student).toLowerCase().includes(wanted)));
}

const { compare } = new Intl.Collator(undefined, { numeric: true });
watchRoom((room) => {
  students = room.students.sort((a, b) => compare(called(a), called(b)));
  const here = students.filter((student) => student.here).length;
  setText(part("head-count"), students.length ? `${here} of ${students.length} here` : "None yet");
  door.checked = room.door.open;
  asksNames.checked = room.door.asks_names;
  find.hidden = students.length <= FEW && !find.value;
  showStudents();
});

find.oninput = showStudents;
door.onchange = () => attempt(() => change("door", { open: door.checked }));
asksNames.onchange = () => attempt(() => change("door", { asks_names: asksNames.checked }));
onPress(part("renew"), async () => {
  const { code } = await ask("student/code", { number: opened.number, renew: true });
  setText(part("return-code"), code);
});
onPress(part("ask-team"), async () => {
  dialog.close();
  await change("student/ask-team", { number: opened.number });
});
onPress(part("remove"), async () => {
  if (!confirm(`Remove ${called(opened)}? Their plays stay in the log.`)) return;
  dialog.close();
  await change("student/remove", { number: opened.number });
});
