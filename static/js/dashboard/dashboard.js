import { byId } from "../dom.js";
import { match, runScoreboardClock, updateMatch } from "../match.js";
import { follow } from "../socket.js";
import { drawChances, drawRecent } from "./chances.js";
import { refreshDanger } from "./danger.js";
import { onMatchChange } from "./forecast.js";
import { drawPositions } from "./positions.js";
import { drawZoneMaps } from "./zonemaps.js";

// The server says when a feed falls silent, but cannot if the connection has gone too.
const STALE_MS = 2500;
const DANGER_MS = 5000;
const IMAGE_MS = 500;
let staleTimer;
let reading = false;
let changed = false;

function goStale() {
  reading = false;
  drawChances({ reason: "no_feed" });
  drawPositions(byId("positions"), null);
}

function showPrediction(prediction) {
  reading = !prediction.reason;
  changed = true;
  drawChances(prediction);
  clearTimeout(staleTimer);
  staleTimer = setTimeout(goStale, STALE_MS);
}

function showMatch(update) {
  changed = true;
  if (updateMatch(update.match)) drawZoneMaps(update.blocks);
  onMatchChange();
}

setInterval(() => {
  if (changed && !byId("live").hidden && !document.hidden) {
    changed = false;
    refreshDanger();
  }
}, DANGER_MS);

setInterval(() => {
  const image = byId("seen-image");
  image.hidden = !reading;
  if (reading && byId("seen").open && image.complete) {
    image.src = `/api/v1/matches/${match.id}/prediction/image?at=${Date.now()}`;
  }
}, IMAGE_MS);

runScoreboardClock(() => match.clock);
follow(match.id, {
  snapshot(snapshot) {
    byId("offline").hidden = true;
    byId("live").hidden = snapshot.prediction.stale && !snapshot.timeline.length;
    showMatch(snapshot);
    showPrediction(snapshot.prediction);
    drawRecent(snapshot.timeline, true);
    if (!byId("live").hidden) refreshDanger();
  },
  prediction(prediction) {
    byId("live").hidden = false;
    showPrediction(prediction);
    drawRecent([prediction]);
  },
  frame: (frame) => drawPositions(byId("positions"), frame),
  match: showMatch,
  stale: goStale,
  lost() {
    byId("offline").hidden = false;
    goStale();
  },
});
