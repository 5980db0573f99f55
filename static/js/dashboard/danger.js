// The timeline, and the list of the most dangerous moments.

import { api } from "../api.js";
import { matchTime } from "../clock.js";
import { byId, element } from "../dom.js";
import { match } from "../match.js";
import { percent } from "./chances.js";
import { openReplay } from "./replay.js";
import { drawTimeline } from "./timeline.js";

const OUTCOMES = { goal: " · goal", shot: " · shot", opportunity: " · opportunity" };

let danger;
let listed;

function button(moment) {
  const title = `${matchTime(moment.period, moment.seconds)} ${match[moment.team]}`;
  return element("button", {
    className: moment.team,
    textContent: `${title} · ${percent(moment.chance)}${OUTCOMES[moment.led_to] ?? ""}`,
    onclick: () => openReplay(moment, title),
  });
}

export async function refreshDanger() {
  try {
    danger = await api(`/matches/${match.id}/danger`);
  } catch {
    return; // the page says so when the connection is lost
  }
  byId("danger").hidden = false;
  drawTimeline(danger);
  byId("moments-hint").textContent = danger.moments.length
    ? "Choose one to replay it."
    : "None yet.";
  // Redrawing under a finger would swallow its tap.
  if (listed !== JSON.stringify(danger.moments))
    byId("moments").replaceChildren(...danger.moments.map(button));
  listed = JSON.stringify(danger.moments);
}

window.addEventListener("resize", () => danger && drawTimeline(danger));
