// Who has the ball and what the next zone will log. The buttons' data says what each action does.

import { secondsOn } from "../clock.js";
import { all, byId } from "../dom.js";
import { match } from "../match.js";
import { add, reverse } from "./history.js";
import { arrow, drawPitch, zoneOf } from "./seat.js";
import { changed, currentClock } from "./state.js";

const TOUCH = byId("touch");
const onlyKey = `only:${match.id}`;
const other = (side) => (side === "home" ? "away" : "home");

let only = localStorage.getItem(onlyKey) ?? ""; // the one team that this device logs
let ball = only || "home";
let armed = TOUCH;

/** The team that an action would be logged for. */
function doer({ dataset }) {
  if (dataset.by === "opponent") return other(ball);
  return dataset.by === "defender" && !only ? other(ball) : ball;
}

function log(button, cell) {
  const clock = currentClock();
  const { type, success, then } = button.dataset;
  const [team, had] = [doer(button), ball];
  if (then && !only) ball = then === "keeps" ? team : other(team);
  armed = TOUCH;
  const event = { period: clock.period, seconds: secondsOn(clock), team, type };
  if (cell) event.zone = zoneOf(cell, team, clock.period);
  if (success) event.success = success === "true";
  add(event, [had, ball]);
}

export function logZone(cell, button = armed) {
  cell.firstElementChild.animate({ fillOpacity: [0.75, 0] }, 450);
  log(button, cell);
}

/** An action that needs no zone is logged at once. */
export function choose(button) {
  if ("atOnce" in button.dataset) {
    button.animate({ scale: [1.15, 1] }, 300);
    return log(button);
  }
  armed = armed === button ? TOUCH : button;
  changed();
}

export function giveBall(side = other(ball)) {
  ball = only || side;
  changed();
}

export function logOnly(side) {
  only = side;
  localStorage.setItem(onlyKey, side);
  giveBall(ball);
}

export function stepBack(way) {
  armed = TOUCH;
  giveBall(reverse(way) ?? ball);
}

export function drawActions() {
  const { period } = currentClock();
  for (const button of all("[data-team]")) {
    const side = button.dataset.team;
    button.setAttribute("aria-pressed", side === ball);
    button.disabled = Boolean(only) && side !== only;
    button.querySelector(".way").textContent = arrow(side, period);
  }
  for (const button of all("[data-type]")) {
    if (!("atOnce" in button.dataset)) button.setAttribute("aria-pressed", button === armed);
    button.className = doer(button);
  }
  byId("only").value = only;
  drawPitch(doer(armed), period);
}
