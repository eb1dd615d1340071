// The teacher's list of teams, each with its game, its device and what its testers get.

import { attempt, liveList, make, onPress, part, setLines, setText } from "../page.js";
import { change, changeAndSay, watchRoom } from "../room.js";

/** @typedef {import("../room.js").Team} Team */

/** @type {string[][]} each game's name, with its title */
let games = [];
/** @type {string[]} */
let deviceNames = [];

/** @param {import("./composer.js").Listed[]} listed */
export function offerToTeams(listed) {
  games = listed.filter((game) => !game.labels).map((game) => [game.name, game.long_title]);
}

/**
 * A list that changes one of the settings in a team's workbook.
 * @param {Team} team
 * @param {string} key
 * @param {string} label
 * @param {() => string[][]} offered each value, with what to call it
 */
function setting({ file }, key, label, offered) {
  const select = make("select");
  const showOptions = liveList(
    select,
    (/** @type {string[]} */ [value]) => value,
    ([value]) => {
      const node = make("option", { value });
      return { node, update: ([, text]) => setText(node, text ?? value) };
    },
  );
  let saved = "";
  let saving = Promise.resolve();
  // Arrow keys change a list many times, so each change waits for the one before.
  select.onchange = () => {
    saving = saving.then(() => attempt(save));
  };
  async function save() {
    const value = select.value;
    if (value === saved) return;
    await change("team-setting", { file, key, value, was: saved }).catch((error) => {
      select.value = saved;
      throw error;
    });
  }
  /** @param {Team} team */
  function update(team) {
    const value = team.settings[key];
    const options = offered();
    const isOffered = options.some(([own]) => own === value);
    const stray = value && key === "device" ? `${value} (not here)` : value || "Not set";
    showOptions(isOffered ? options : [[value, stray], ...options]);
    if (document.activeElement !== select) select.value = value;
    saved = value;
  }
  return { node: make("label", {}, make("span", { className: "faint" }, label), select), update };
}

/** @param {Team} team */
function teamRow(team) {
  const settings = [
    setting(team, "game", "Game", () => games),
    setting(team, "device", "Device", () => deviceNames.map((name) => [name])),
    setting(team, "plain too", "Testers get", () => [
      ["yes", "Their words, or plain"],
      ["no", "Their words only"],
    ]),
  ];
  const words = make("p");
  const problems = make("ul", { className: "problems" });
  const notes = make("ul", { className: "notes" });
  const link = make("a", { href: team.link, target: "_blank" }, team.name);
  const heading = make("div", {}, make("h3", {}, link), words);
  const remove = make("button", { className: "quiet", ariaLabel: `Remove ${team.name}` }, "Remove");
  onPress(remove, async () => {
    const question = `Remove ${team.name}? Its link stops working, and its plays stay in the log.`;
    if (confirm(question)) await changeAndSay("remove-team", { file: team.file });
  });
  const parts = [heading, ...settings.map((own) => own.node), remove, problems, notes];
  return {
    node: make("li", { className: "team" }, ...parts),
    /** @param {Team} team */
    update(team) {
      for (const own of settings) own.update(team);
      setText(words, team.title ? `“${team.title}”` : "No words yet");
      settings[1].node.hidden = !deviceNames.length;
      setLines(problems, team.problems);
      setLines(notes, team.notes);
    },
  };
}

const showTeams = liveList(part("teams"), (/** @type {Team} */ team) => team.file, teamRow);

watchRoom(({ devices, teams }) => {
  deviceNames = [...new Set(devices.map((device) => device.name).filter(Boolean))];
  showTeams(teams);
  part("send-words").hidden = !teams.length;
});
