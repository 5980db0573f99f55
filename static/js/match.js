// The match that this page shows, and its scoreboard.

import { describe } from "./clock.js";
import { byId } from "./dom.js";

export const SIDES = ["home", "away"];
export let match = JSON.parse(byId("scoreboard").dataset.match);

/** Answers and socket messages can overtake each other, so an older revision is ignored. */
export function updateMatch(newer) {
  if (newer.id !== match.id || newer.revision < match.revision) return false;
  match = newer;
  showScore(match.score);
  return true;
}

export function showScore({ home, away }) {
  byId("score").textContent = `${home ?? "?"}–${away ?? "?"}`;
}

export function runScoreboardClock(currentClock) {
  const tick = () => {
    byId("clock").textContent = describe(currentClock());
  };
  tick();
  setInterval(tick, 200);
}
