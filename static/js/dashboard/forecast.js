// The live chances of a win, a draw and a loss, and the way to the half-time page.

import { api } from "../api.js";
import { secondsOn } from "../clock.js";
import { byId } from "../dom.js";
import { match } from "../match.js";
import { percent } from "./chances.js";

const REFRESH_MS = 10_000;
const PREVIEW_S = 1800;
let asked;

const atBreak = () => match.clock.period === 1 && match.clock.state === "ended";
const scoreNow = () => `${match.score.home} ${match.score.away} ${match.clock.state}`;

async function refresh() {
  asked = scoreNow();
  const { clock, finished } = match;
  byId("preview").hidden = clock.period > 1 || !(atBreak() || secondsOn(clock) >= PREVIEW_S);
  byId("preview").textContent = atBreak() ? "Half-time report" : "Half-time preview";
  const forecast = await api(`/matches/${match.id}/forecast`).catch(() => null);
  byId("result").hidden = !forecast || match.score.home === null || finished || clock.period > 2;
  for (const outcome of forecast ? ["win", "draw", "loss"] : []) {
    byId(outcome).textContent = forecast[outcome] > 0.995 ? ">99%" : percent(forecast[outcome]);
  }
}

let wasAtBreak = atBreak();

export function onMatchChange() {
  // A coach has nothing to do here at the break, so the report comes to them.
  if (atBreak() && !wasAtBreak && byId("result").dataset.role === "coach")
    location.href = byId("preview").href;
  wasAtBreak = atBreak();
  if (asked !== scoreNow()) refresh();
}

setInterval(() => document.hidden || match.finished || refresh(), REFRESH_MS);
