// The server owns the match clock. A device's own clock may be wrong, so only its ticking is used.

export const KICKOFF_SECONDS = { 1: 0, 2: 2700, 3: 5400, 4: 6300 };
export const PERIOD_NAMES = {
  1: "First half",
  2: "Second half",
  3: "Extra time",
  4: "Extra time, second half",
};
const CLOCK_RESET_S = 3;
const SAMPLES = 50;

let offsets = [];
let origin = 0; // it moves only when this device sleeps, or its clock is set
let latest = 0;
const kept = Number(localStorage.getItem("clock offset")); // for a page that opens offline

export function noteServerTime(serverTime) {
  const before = origin;
  origin = (Date.now() - performance.now()) / 1000;
  const good = Math.abs(origin - before) < CLOCK_RESET_S ? offsets.slice(1 - SAMPLES) : [];
  offsets = [...good, serverTime - Date.now() / 1000];
}

/** A delayed message understates the offset, so the largest recent one is the best. A small step
 * back is waited out, since it would put entries out of order. */
export function serverNow() {
  const now = Date.now() / 1000 + (offsets.length ? Math.max(...offsets) : kept);
  if (now > latest || latest - now > CLOCK_RESET_S) latest = now;
  return latest;
}

addEventListener("pagehide", () =>
  localStorage.setItem("clock offset", serverNow() - Date.now() / 1000),
);

export function secondsOn(clock) {
  return clock.seconds + (clock.state === "running" ? Math.max(serverNow() - clock.at, 0) : 0);
}

export function matchTime(period, seconds) {
  const total = Math.floor(KICKOFF_SECONDS[period] + seconds);
  return `${Math.floor(total / 60)}:${String(total % 60).padStart(2, "0")}`;
}

/** From a typed match time, such as "52:30", to seconds since the period's kick-off. */
export function secondsAt(period, typed) {
  const [minutes, rest] = typed.split(/[:.]/).map(Number);
  const seconds = 60 * minutes + rest - KICKOFF_SECONDS[period];
  if (seconds < 0)
    throw new RangeError(`This period starts at ${KICKOFF_SECONDS[period] / 60}:00.`);
  return seconds;
}

export function describe(clock) {
  if (clock.state === "finished") return "Full time";
  if (clock.state === "ready") return "Not started";
  if (clock.state === "ended") return clock.period === 1 ? "Half-time" : "Break";
  const paused = clock.state === "paused" ? " · paused" : "";
  return `${PERIOD_NAMES[clock.period]} · ${matchTime(clock.period, secondsOn(clock))}${paused}`;
}
