// Keeps the half-time page true: it redraws when an entry arrives or an option changes.

import { all, byId } from "./dom.js";
import { match } from "./match.js";
import { follow } from "./socket.js";

const REFRESH_MS = 2000;
const form = byId("options");
const query = new URLSearchParams(location.search);
const drawn = Object.fromEntries(
  ["score", "clock", "briefing", "analysis"].map((id) => [id, byId(id).outerHTML]),
);
let revision = match.revision;
let wanted = false;
let requests = 0;

function showSync() {
  for (const time of all("time")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
  }
}

async function refresh() {
  const request = ++requests;
  wanted = false;
  try {
    const response = await fetch(`?${query}`, { headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (request !== requests) return;
    for (const id of Object.keys(drawn)) {
      // What has not changed stays, with whatever the reader has opened in it.
      const fresh = page.getElementById(id);
      if (fresh.outerHTML === drawn[id]) continue;
      drawn[id] = fresh.outerHTML;
      byId(id).replaceWith(fresh);
    }
    form.clusters.value = byId("cut-count").textContent = byId("analysis").dataset.clusters;
    showSync();
  } catch {
    wanted = true;
  }
  byId("offline").hidden = !wanted;
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  if (!target.checkValidity()) return;
  query.delete("clusters");
  if (target.value) query.set(target.name, target.value);
  else query.delete(target.name);
  form.clusters.max = form.k.value;
  history.replaceState(null, "", `?${query}`);
  refresh();
};

function onUpdate(update) {
  wanted ||= update.match.revision !== revision;
  revision = update.match.revision;
}

follow(match.id, {
  match: onUpdate,
  snapshot(snapshot) {
    byId("offline").hidden = true;
    onUpdate(snapshot);
  },
  heartbeat() {
    wanted ||= byId("briefing").dataset.stage === "early";
  },
  lost() {
    byId("offline").hidden = false;
  },
});
setInterval(() => wanted && refresh(), REFRESH_MS);
window.onbeforeprint = () => {
  for (const details of all("details")) details.open = true;
};
showSync();
