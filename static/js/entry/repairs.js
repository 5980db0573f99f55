// The console's panels for what is needed now and then: the seat, corrections and sources.

import { all, byId } from "../dom.js";
import { match } from "../match.js";
import { logOnly } from "./actions.js";
import { turn } from "./seat.js";
import { changed, currentClock, outbox, send, waiting } from "./state.js";
import { correction } from "./timekeeper.js";
import { loadFromFile, saveToFile } from "./transfer.js";

const WHAT = { touches: "Touches", ball_wins: "Interceptions" };

/** Gives a sentence if some clicks do not count. */
export function drawSources() {
  const { period } = currentClock();
  const sources = match.sources.filter((source) => source.period === period);
  byId("sources").hidden = !sources.length;
  for (const { what, source, chosen } of sources) {
    const unsent = waiting().findLast(
      ({ entry }) => entry.kind === "source" && entry.what === what,
    );
    byId(`source-${what}`).value = unsent?.entry.source ?? (chosen ? source : "auto");
  }
  const tracked = sources
    .filter(({ source }) => source === "tracking")
    .map(({ what }) => WHAT[what]);
  return tracked.length
    ? `${tracked.join(" and ")} come from the tracking feed, so clicked ones do not count.`
    : "";
}

function attempt(field, step, explain) {
  return Promise.resolve()
    .then(step)
    .catch((error) => {
      field.setCustomValidity(explain ?? error.message);
      field.reportValidity();
      setTimeout(() => field.setCustomValidity(""), 4000);
      return "failed";
    });
}

for (const button of all("[data-turn]")) {
  button.onclick = () => {
    turn(Number(button.dataset.turn));
    changed();
  };
}
for (const button of all("[data-swap]")) {
  button.onclick = () => {
    const [what, period, team] = [button.dataset.swap, byId("swap-period"), byId("swap-team")];
    const [when, whose] = [period, team].map((select) => select.selectedOptions[0].text);
    if (!confirm(`Swap the ${what} of what was logged? (${when}, ${whose})`)) return;
    send({
      kind: "swap",
      what,
      period: Number(period.value) || currentClock().period,
      team: team.value || null,
    });
  };
}
for (const what of Object.keys(WHAT)) {
  byId(`source-${what}`).onchange = ({ target }) => {
    send({ kind: "source", period: currentClock().period, what, source: target.value });
    target.blur();
  };
}
byId("only").onchange = ({ target }) => {
  logOnly(target.value);
  target.blur();
};
byId("correct").onsubmit = async (event) => {
  event.preventDefault();
  const field = byId("true-time");
  if ((await attempt(field, () => send(correction(currentClock(), field.value)))) === "failed")
    return;
  field.value = "";
  document.activeElement.blur();
};
byId("save").onclick = () => saveToFile(outbox);
byId("load").onchange = async ({ target }) => {
  await attempt(
    target,
    () => loadFromFile(outbox, target.files[0]),
    "That is not a file of saved entries.",
  );
  target.value = "";
};
