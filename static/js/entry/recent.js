// This device's latest events, kept across a reload so that they can still be undone.

import { matchTime } from "../clock.js";
import { byId, element } from "../dom.js";
import { match } from "../match.js";

const KEPT = 100;
const SHOWN = 7;
const key = `recent:${match.id}`;
let recent = JSON.parse(localStorage.getItem(key)) ?? [];

const standing = () => recent.findLast((event) => !event.undone);

function line({ period, seconds, team, type, zone, undone }) {
  const what = type.replace("_", " ") + (zone ? `, zone ${zone}` : "");
  const textContent = `${matchTime(period, seconds)} ${what} · ${match[team]}`;
  return element("li", { textContent, className: undone ? `${team} undone` : team });
}

function draw() {
  // Undoing far back scrolls the list, so that what goes next is always in view.
  const end = Math.max(recent.indexOf(standing()) + 4, SHOWN);
  byId("recent").replaceChildren(...recent.slice(0, end).slice(-SHOWN).reverse().map(line));
  byId("undo").disabled = !standing();
}

function save() {
  draw();
  localStorage.setItem(key, JSON.stringify(recent));
}

export function remember(event) {
  recent = [...recent.slice(1 - KEPT), { ...event }];
  save();
}

export const recentGoals = () => recent.filter(({ type }) => type === "goal");

export function strikeOut(id) {
  for (const event of recent) event.undone ||= event.id === id;
  save();
}

export function undoLatest(send) {
  const event = standing();
  if (!event) return;
  send({ kind: "undo", entry_id: event.id });
  strikeOut(event.id);
}

draw();
