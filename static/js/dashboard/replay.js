// Plays a stored moment on a pitch, moving smoothly between its steps.

import { api } from "../api.js";
import { matchTime } from "../clock.js";
import { byId } from "../dom.js";
import { match } from "../match.js";
import { percent } from "./chances.js";
import { drawPositions } from "./positions.js";

const GAP_S = 2;
const slider = byId("replay-time");
let steps = [];
let team;
let playing;

function show(seconds) {
  slider.value = seconds;
  const index = Math.max(
    steps.findLastIndex((step) => step.seconds <= seconds),
    0,
  );
  const [step, following] = [steps[index], steps[index + 1]];
  const next = following && following.seconds - step.seconds <= GAP_S ? following : step;
  const share = next === step ? 0 : (seconds - step.seconds) / (next.seconds - step.seconds);
  const between = (from, to) =>
    from && to
      ? { ...from, x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
      : from;
  const later = (player) =>
    next.players.find(({ team, id }) => team === player.team && id === player.id);
  drawPositions(byId("replay-positions"), {
    ball: between(step.ball, next.ball),
    players: step.players.map((player) => between(player, later(player))),
  });
  byId("replay-reading").textContent =
    `${matchTime(step.period, seconds)} · ${step.reason ? "–" : percent(step[team])}`;
}

function stop() {
  cancelAnimationFrame(playing);
}

function play() {
  stop();
  const began = performance.now();
  // It ends on the last step that shows any play.
  const end = steps.findLast((step) => !step.reason).seconds;
  const tick = () => {
    const seconds = Math.min(steps[0].seconds + (performance.now() - began) / 1000, end);
    show(seconds);
    if (seconds < end) playing = requestAnimationFrame(tick);
  };
  tick();
}

export async function openReplay(moment, title) {
  const path = `/matches/${match.id}/predictions/${moment.prediction_id}`;
  try {
    steps = (await api(`${path}/replay`)).items;
  } catch {
    return; // the page says so when the connection is lost
  }
  steps = steps.slice(steps.findIndex((step) => !step.reason));
  team = moment.team;
  Object.assign(slider, { min: steps[0].seconds, max: steps.at(-1).seconds });
  byId("replay-title").textContent = title;
  byId("replay-image").src = `/api/v1${path}/image`;
  byId("replay").showModal();
  play();
}

byId("replay-play").onclick = play;
byId("replay").onclose = stop;
slider.oninput = () => {
  stop();
  show(Number(slider.value));
};
