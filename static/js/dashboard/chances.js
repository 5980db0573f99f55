import { byId } from "../dom.js";
import { SIDES } from "../match.js";

const SPAN_S = 120;
const GAP_S = 5;
const REASONS = {
  no_ball: "No reading: the ball is not in view.",
  dead_ball: "No reading: the ball is out of play.",
  no_feed: "No reading: the tracking feed is silent.",
  model_failed: "No reading: the model failed on this frame.",
};

let recent = [];

export const percent = (chance) => (chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`);

export function drawChances(prediction) {
  for (const side of SIDES) {
    const chance = prediction.reason ? null : prediction[side];
    byId(`chance-${side}`).textContent = chance === null ? "–" : percent(chance);
    byId(`bar-${side}`).value = chance ?? 0;
  }
  byId("reason").textContent = REASONS[prediction.reason] ?? "";
}

export function drawRecent(predictions, fresh = false) {
  recent = fresh ? predictions : [...recent, ...predictions];
  const now = recent.at(-1);
  const age = (step) => now.seconds - step.seconds;
  recent = recent.filter(
    (step) => step.period === now.period && age(step) >= 0 && age(step) <= SPAN_S,
  );
  for (const side of SIDES) {
    const moves = recent.map((step, index) => {
      const before = recent[index - 1];
      const joined = before && !before.reason && Math.abs(step.seconds - before.seconds) < GAP_S;
      return step.reason ? "" : `${joined ? "L" : "M"}${1 - age(step) / SPAN_S} ${step[side]}`;
    });
    byId(`curve-${side}`).setAttribute("d", moves.join(""));
  }
}
