// Everyone's entries, latest first, and the form in which one is edited or deleted.

import { matchTime, secondsAt } from "../clock.js";
import { byId, element } from "../dom.js";
import { match } from "../match.js";
import { edit, remove } from "./history.js";
import { changed } from "./state.js";

const MORE = 50;
const form = byId("editor").querySelector("form");
const lines = new Map(); // kept, since redrawing one under a finger would swallow its tap
let shown = MORE;

function text({ period, seconds, team, type, zone, success }) {
  const outcome = { true: " ✓", false: " ✗" }[success] ?? "";
  const place = zone ? `, zone ${zone}` : "";
  return `${matchTime(period, seconds)} ${type.replace("_", " ")}${outcome}${place} · ${match[team]}`;
}

function line(event) {
  if (!lines.has(event.id)) {
    lines.set(event.id, element("li"));
    lines.get(event.id).append(element("button"));
  }
  const item = lines.get(event.id);
  const button = item.firstElementChild;
  if (button.textContent !== text(event)) button.textContent = text(event);
  Object.assign(button, {
    className: event.team,
    disabled: Boolean(event.deleted),
    onclick: () => open(event),
  });
  return item;
}

export function drawList(events) {
  const type = byId("filter").value;
  const wanted = events.filter((event) => !type || event.type === type);
  const items = wanted.slice(-shown).reverse().map(line);
  const list = byId("recent");
  items.forEach((item, index) => {
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  });
  while (list.children.length > items.length) list.lastElementChild.remove();
  byId("earlier").hidden = wanted.length <= shown;
}

function open(event) {
  const time = matchTime(event.period, event.seconds);
  const values = { ...event, time, success: event.success ?? "", zone: event.zone ?? "" };
  for (const name of ["period", "time", "team", "type", "zone", "success"])
    form[name].value = values[name];
  form.oninput = () => {
    form.time.setCustomValidity("");
    form.zone.required = !form.type.selectedOptions[0].dataset.placeless;
  };
  form.oninput();
  form.onsubmit = (submit) => {
    if (submit.submitter.value === "delete") remove(event);
    if (submit.submitter.value !== "save") return;
    const [period, zone] = [Number(form.period.value), Number(form.zone.value) || null];
    const changes = { period, zone, team: form.team.value, type: form.type.value };
    changes.success = form.success.value ? form.success.value === "true" : null;
    if (zone !== event.zone) Object.assign(changes, { x: null, y: null });
    try {
      if (form.time.value !== time || period !== event.period)
        changes.seconds = secondsAt(period, form.time.value);
      edit(event, changes);
    } catch (error) {
      submit.preventDefault();
      form.time.setCustomValidity(error.message);
      form.reportValidity();
    }
  };
  byId("editor").showModal();
}

byId("earlier").onclick = () => {
  shown += 4 * MORE;
  changed();
};
byId("filter").onchange = ({ target }) => {
  target.blur();
  changed();
};
