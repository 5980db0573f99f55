// Ending a half asks for the score, since the coach's forecast rests on it.

import { secondsOn } from "../clock.js";
import { byId } from "../dom.js";
import { SIDES } from "../match.js";
import { add, remove } from "./history.js";
import { currentClock, goalsOf, send } from "./state.js";

/** `ending` is the clock entry, timed when the whistle went. Without one, only the score is set. */
export function confirmScore(ending) {
  const form = byId("whistle").querySelector("form");
  for (const side of SIDES) form[side].value = goalsOf(side).length;
  const shown = Object.fromEntries(SIDES.map((side) => [side, form[side].value]));
  form.onsubmit = ({ submitter }) => {
    if (submitter.value !== "confirm") return;
    const { period } = ending ?? currentClock();
    const seconds = ending?.seconds ?? secondsOn(currentClock());
    // A number left as it was must not remove a goal that another device has logged meanwhile.
    for (const team of SIDES.filter((side) => form[side].value !== shown[side])) {
      const [goals, wanted] = [goalsOf(team), Number(form[team].value)];
      for (const goal of goals.slice(wanted)) remove(goal);
      for (let n = goals.length; n < wanted; n++) add({ type: "goal", team, period, seconds });
    }
    send({ kind: "score" });
    if (ending) send(ending);
  };
  byId("whistle").showModal();
}
