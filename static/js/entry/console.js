// The analyst's console: team and action by key, zone by click. Nothing waits for the server.

import { noteServerTime, secondsOn } from "../clock.js";
import { all, byId, showProblem } from "../dom.js";
import { match, runScoreboardClock, updateMatch } from "../match.js";
import { follow } from "../socket.js";
import { newId, Outbox } from "./outbox.js";
import { remember, undoLatest } from "./recent.js";
import { clockAfter, correction, drawClockButtons } from "./timekeeper.js";
import { loadFromFile, saveToFile } from "./transfer.js";
import { confirmScore } from "./whistle.js";

const LONGEST_PERIOD_S = 86_400;
const HINTS = {
  ready: "Check that the arrows point the way each team attacks, then kick off.",
  running: "Pick the team, then click a zone for a touch. Space changes team.",
  stopped: "The clock is stopped. Clicks are logged at the time it shows.",
};

const zones = all(".zone");
const turnedKey = `turned:${match.id}`;
let team = "home";
let action = "touch";
let turned = localStorage.getItem(turnedKey) === "true";
let mistake = "";

const outbox = new Outbox({ onChange: draw, onReceipt: onUpdate });
const waiting = () => outbox.waiting(match.id).map((item) => item.entry);
const currentClock = () => clockAfter(match.clock, waiting());

function onUpdate(message) {
  if (message.server_time) noteServerTime(message.server_time);
  if (updateMatch(message.match)) draw();
}

function send(fields) {
  const entry = { id: newId(), clock_revision: currentClock().revision, ...fields };
  if (entry.seconds) entry.seconds = Math.min(entry.seconds, LONGEST_PERIOD_S);
  mistake = "";
  outbox.add(match.id, entry);
  return entry;
}

function setClock(entry) {
  if (entry.state === "ended" || entry.state === "finished") confirmScore(entry, waiting(), send);
  else send(entry);
}

/** On this screen. Ends change with every period. */
function attacksRight(side) {
  return ((side === "home") === (currentClock().period % 2 === 1)) !== turned;
}

function log(cell) {
  const clock = currentClock();
  const place = ["goal", "red_card"].includes(action) ? {} : { zone: Number(cell.dataset.zone) };
  const event = { period: clock.period, seconds: secondsOn(clock), team, type: action, ...place };
  action = "touch";
  cell.firstElementChild.animate({ fillOpacity: [0.7, 0] }, 450);
  remember(send({ kind: "add", source: "click", ...event }));
}

function draw() {
  for (const button of all("[data-team]")) {
    button.setAttribute("aria-pressed", button.dataset.team === team);
    button.querySelector(".way").textContent = attacksRight(button.dataset.team) ? "→" : "←";
  }
  for (const button of all("[data-action]")) {
    button.setAttribute("aria-pressed", button.dataset.action === action);
  }
  byId("zones").setAttribute("class", `pitch grass ${team}`);
  const right = attacksRight(team);
  zones.forEach((cell, index) => {
    const zone = String(right ? index + 1 : zones.length - index);
    if (cell.dataset.zone !== zone) cell.dataset.zone = cell.lastElementChild.textContent = zone;
  });
  drawClockButtons(currentClock, setClock);
  byId("hint").textContent = HINTS[currentClock().state] ?? HINTS.stopped;
  drawSync();
}

function drawSync() {
  const count = waiting().length;
  const problem = outbox.problems.get(match.id);
  const refused = outbox.items.filter((item) => item.matchId === match.id && item.refused);
  byId("sync").textContent = count ? `${count} waiting` : "All saved";
  byId("sync").className = problem ? "waiting" : "";
  const safety = outbox.unsafe ? "Do not close this tab." : "They are safe on this device.";
  const notes = [
    mistake,
    problem && `Entries cannot be sent (${problem}). ${safety} Keep logging.`,
    refused.length && `The server refused ${refused.length} (${refused[0].refused}).`,
  ];
  showProblem(notes.filter(Boolean).join(" "));
}

async function attempt(step, explain) {
  try {
    await step();
  } catch (error) {
    mistake = explain(error);
    draw();
  }
}

for (const cell of zones) {
  cell.onpointerdown = (event) => event.button === 0 && log(cell);
  // A click leaves the focus nowhere, so that keys work and no zone stays lit.
  cell.onmousedown = (event) => {
    event.preventDefault();
    document.activeElement.blur();
  };
  cell.onkeydown = (event) => event.key === "Enter" && log(cell);
}
for (const button of all("[data-team], [data-action]")) {
  button.onclick = () => {
    team = button.dataset.team ?? team;
    action = button.dataset.action ?? action;
    draw();
  };
}
for (const button of all("[data-swap]")) {
  button.onclick = () => {
    const what = button.dataset.swap;
    if (confirm(`Swap the ${what} of everything logged in this period?`)) {
      send({ kind: "swap", period: currentClock().period, what });
    }
  };
}
byId("undo").onclick = () => undoLatest(send);
byId("turn").onclick = () => {
  turned = !turned;
  draw();
  localStorage.setItem(turnedKey, turned);
};
byId("correct").onsubmit = (event) => {
  event.preventDefault();
  attempt(
    () => send(correction(currentClock(), byId("true-time").value)),
    (error) => error.message,
  );
  event.target.reset();
  document.activeElement.blur();
};
byId("save").onclick = () => saveToFile(outbox);
byId("load").onchange = ({ target }) => {
  attempt(
    () => loadFromFile(outbox, target.files[0]),
    () => "That is not a file of saved entries.",
  );
  target.value = "";
};

document.onkeydown = (event) => {
  if (event.target.matches("input") || byId("whistle").open || event.altKey) return;
  const typed = event.key.toLowerCase();
  const key = event.ctrlKey || event.metaKey ? typed === "z" && "u" : typed;
  const button = all("[data-key], [data-team]").find(({ dataset }) =>
    key === " " ? dataset.team && dataset.team !== team : dataset.key === key,
  );
  if (!button) return;
  event.preventDefault();
  // Otherwise Space would also press whichever button was clicked last.
  if (event.target.matches("button")) event.target.blur();
  if (!event.repeat) button.click();
};

// Without a connection the page would not come back.
window.onbeforeunload = (event) => {
  if (waiting().length) event.preventDefault();
};

noteServerTime(Number(byId("console").dataset.serverTime));
runScoreboardClock(currentClock);
follow(match.id, { snapshot: onUpdate, match: onUpdate });
draw();
outbox.resume();
