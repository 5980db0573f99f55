// Ending a half asks for the score, since the coach's forecast rests on it.

import { api } from "../api.js";
import { byId } from "../dom.js";
import { match, SIDES } from "../match.js";
import { recentGoals, remember, strikeOut } from "./recent.js";

const STORED_WAIT_MS = 1500;

const removedBy = (entries) => new Set(entries.map((entry) => entry.entry_id ?? entry.event_id));

/** The ids of a team's goals, oldest first, as they will stand once `waiting` is through. */
function goalsAfter(stored, waiting, side) {
  const goals = [...stored, ...waiting].filter(
    ({ type, team }) => type === "goal" && team === side,
  );
  return [...new Set(goals.map(({ id }) => id))].filter((id) => !removedBy(waiting).has(id));
}

/** Offline, the goals that other devices logged are known only by their number. */
function knownOffline(waiting) {
  const unsent = new Set(waiting.map(({ id }) => id));
  const undone = removedBy(waiting);
  const ours = recentGoals().filter(
    (goal) => !unsent.has(goal.id) && (!goal.undone || undone.has(goal.id)),
  );
  return SIDES.flatMap((team) => {
    const known = ours.filter((goal) => goal.team === team);
    const others = Array.from({ length: match.score[team] - known.length }, (_, n) => ({
      id: n,
      type: "goal",
      team,
    }));
    return [...others, ...known];
  });
}

/** `ending` is the clock entry, timed when the whistle went. */
export async function confirmScore(ending, waiting, send) {
  const offline = knownOffline(waiting);
  const stored = await Promise.race([
    api(`/matches/${match.id}/events?type=goal`).then(
      ({ items }) => items,
      () => offline,
    ),
    new Promise((resolve) => setTimeout(resolve, STORED_WAIT_MS, offline)),
  ]);
  const form = byId("whistle").querySelector("form");
  const goals = Object.fromEntries(SIDES.map((side) => [side, goalsAfter(stored, waiting, side)]));
  for (const side of SIDES) {
    form[side].value = goals[side].length;
    form[side].min = goals[side].filter(Number.isInteger).length;
  }
  form.onsubmit = ({ submitter }) => {
    if (submitter.value !== "confirm") return;
    const { period, seconds } = ending;
    for (const team of SIDES) {
      const score = Number(form[team].value);
      for (const id of goals[team].slice(score)) {
        send({ kind: "delete", event_id: id });
        strikeOut(id);
      }
      for (let n = goals[team].length; n < score; n++) {
        remember(send({ kind: "add", source: "click", type: "goal", team, period, seconds }));
      }
    }
    send(ending);
  };
  byId("whistle").showModal();
}
