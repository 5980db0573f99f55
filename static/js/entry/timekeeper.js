// The console's controls for the match clock.

import { secondsAt, secondsOn, serverNow } from "../clock.js";
import { byId, element } from "../dom.js";

/** The server's clock, with this device's unsent entries on top. */
export function clockAfter(clock, entries) {
  const { period, state, seconds, at } = entries.findLast(({ kind }) => kind === "clock") ?? clock;
  const latest = entries.findLast(({ kind }) => kind === "clock" || kind === "swap");
  return { period, state, seconds, at, revision: latest?.id ?? clock.revision };
}

const setting = (period, state, seconds) => ({
  kind: "clock",
  period,
  state,
  seconds,
  at: serverNow(),
});

/** Each button's label, and the state and period that it leads to. The likeliest comes first. */
function choices({ state, period }) {
  const end = period % 2 ? ["End half", "ended", period] : ["Full time", "finished", period];
  const next = [period === 2 ? "Start extra time" : "Start second half", "running", period + 1];
  const back = ["Back to play", "running", period];
  if (state === "ready") return [["Kick off", "running", period]];
  if (state === "running") return [["Pause", "paused", period], end];
  if (state === "paused") return [["Resume", "running", period], end];
  return period < 4 ? [next, back] : [back];
}

export function drawClockButtons(currentClock, send) {
  const clock = currentClock();
  const holder = byId("clock-buttons");
  // Redrawing under a finger would swallow its tap.
  if (holder.dataset.shown === clock.state + clock.period) return;
  holder.dataset.shown = clock.state + clock.period;
  const buttons = choices(clock).map(([label, state, period], index) =>
    element("button", {
      textContent: label,
      className: index === 0 && !["running", "finished"].includes(clock.state) ? "primary" : "",
      onclick: (event) => {
        if (event.detail > 1) return; // a double click would land on the button that replaces this
        const now = currentClock();
        // A period that was ended by mistake never really stopped.
        const meant = label === "Back to play" && now.at ? { ...now, state } : now;
        send(setting(period, state, period === now.period ? secondsOn(meant) : 0));
      },
    }),
  );
  holder.replaceChildren(...buttons);
}

/** The entry that sets the clock to a typed match time, such as "52:30". */
export function correction(clock, typed) {
  const seconds = secondsAt(clock.period, typed);
  const state = clock.state === "ready" ? "running" : clock.state;
  return { ...setting(clock.period, state, seconds), shift_s: seconds - secondsOn(clock) };
}
