// The analyst's console. Nothing here waits for the server.

import { noteServerTime } from "../clock.js";
import { all, byId, showProblem } from "../dom.js";
import { match, runScoreboardClock, SIDES, showScore } from "../match.js";
import { follow } from "../socket.js";
import { choose, drawActions, giveBall, logZone, stepBack } from "./actions.js";
import { can } from "./history.js";
import { drawList } from "./list.js";
import { keepCopy } from "./offline.js";
import { drawSources } from "./repairs.js";
import { cells, wearColours } from "./seat.js";
import {
  currentClock,
  events,
  hear,
  onChange,
  outbox,
  resume,
  score,
  send,
  waiting,
} from "./state.js";
import { drawClockButtons } from "./timekeeper.js";
import { confirmScore } from "./whistle.js";

const HINTS = {
  ready: "Check that the arrows point the way each team attacks, then kick off.",
  running: "A zone, or its key, logs a touch by the team on the ball. Pick any other action first.",
  stopped: "The clock is stopped. Entries are logged at the time it shows.",
};
let connected = true;
let reloadsOffline = false;
let drawDue = false;

function setClock(entry) {
  if (entry.state === "ended" || entry.state === "finished") confirmScore(entry);
  else send(entry);
}

function draw() {
  drawDue = false;
  const known = events();
  const goals = score(known);
  SIDES.forEach(wearColours);
  drawActions();
  drawList(known);
  drawClockButtons(currentClock, setClock);
  showScore(goals);
  byId("enter-score").hidden = goals.home !== null;
  byId("hint").textContent = drawSources() || (HINTS[currentClock().state] ?? HINTS.stopped);
  for (const way of ["undo", "redo"]) byId(way).disabled = !can(way);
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
    problem && `Entries cannot be sent (${problem}). ${safety} Keep logging.`,
    refused.length && `The server refused ${refused.length} (${refused[0].refused}).`,
  ];
  showProblem(notes.filter(Boolean).join(" "));
}

// One change can be many calls. A microtask draws once for them all, still before the next frame.
onChange(() => {
  if (!drawDue) queueMicrotask(draw);
  drawDue = true;
});

for (const cell of cells) {
  cell.onpointerdown = ({ button }) => {
    if (button === 0) logZone(cell);
    if (button === 2) logZone(cell, byId("interception"));
  };
  // A click leaves the focus nowhere, so that keys work and no zone stays lit.
  cell.onmousedown = (event) => {
    event.preventDefault();
    document.activeElement.blur();
  };
  cell.onkeydown = (event) => event.key === "Enter" && logZone(cell);
}
byId("zones").oncontextmenu = (event) => event.preventDefault();
for (const button of all("[data-team]")) button.onclick = () => giveBall(button.dataset.team);
for (const button of all("[data-type]")) button.onclick = () => choose(button);
for (const way of ["undo", "redo"]) byId(way).onclick = () => stepBack(way);
byId("enter-score").onclick = () => confirmScore();

function actionOfKey({ code, key, shiftKey, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey) {
    const way = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    return way && (() => stepBack(way));
  }
  if (code === "Space") return () => giveBall();
  const bound = all("[data-key]").filter(({ dataset }) => dataset.key === code);
  const target = bound.find(({ dataset }) => "shift" in dataset === shiftKey) ?? bound[0];
  return target && (() => (cells.includes(target) ? logZone(target) : target.click()));
}

document.onkeydown = (event) => {
  const typing = event.target.matches("input, select") || document.querySelector("dialog[open]");
  const action = !typing && !event.altKey && actionOfKey(event);
  if (!action) return;
  event.preventDefault();
  // Otherwise Space would also press whichever button was clicked last.
  if (event.target.matches("button")) event.target.blur();
  if (!event.repeat) action();
};

// Without a connection, a page that has no kept copy would not come back.
window.onbeforeunload = (event) => {
  const stranded = !reloadsOffline && (waiting().length || !connected);
  if (stranded || (outbox.unsafe && waiting().length)) event.preventDefault();
};

function onMessage(message) {
  connected = true;
  hear(message);
}

const { serverTime, kept } = byId("console").dataset;
if (!kept) noteServerTime(Number(serverTime));
runScoreboardClock(currentClock);
draw();
resume(kept).then(async () => {
  follow(match.id, {
    snapshot: onMessage,
    match: onMessage,
    heartbeat: onMessage,
    lost() {
      connected = false;
    },
  });
  reloadsOffline = await keepCopy();
});
