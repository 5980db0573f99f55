import { byId } from "../dom.js";
import { match, runScoreboardClock, updateMatch } from "../match.js";
import { follow } from "../socket.js";
import { drawChances, drawRecent } from "./chances.js";
import { drawPositions } from "./positions.js";
import { drawZoneMaps } from "./zonemaps.js";

// The server says when a feed falls silent, but cannot if the connection has gone too.
const STALE_MS = 2500;
let staleTimer;

function goStale() {
  drawChances({ reason: "no_feed" });
  drawPositions(byId("positions"), null);
}

function showPrediction(prediction) {
  drawChances(prediction);
  clearTimeout(staleTimer);
  staleTimer = setTimeout(goStale, STALE_MS);
}

function showMatch(update) {
  if (updateMatch(update.match)) drawZoneMaps(update.blocks);
}

runScoreboardClock(() => match.clock);
follow(match.id, {
  snapshot(snapshot) {
    byId("offline").hidden = true;
    byId("live").hidden = snapshot.prediction.stale && !snapshot.timeline.length;
    showMatch(snapshot);
    showPrediction(snapshot.prediction);
    drawRecent(snapshot.timeline, true);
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
