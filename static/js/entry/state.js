// The match as this device knows it: the server's last word, with the unsent entries on top.

import { api } from "../api.js";
import { noteServerTime } from "../clock.js";
import { match, SIDES, updateMatch } from "../match.js";
import { newId, Outbox } from "./outbox.js";
import { keepView, keptView } from "./storage.js";
import { clockAfter } from "./timekeeper.js";

const LONGEST_PERIOD_S = 86_400;
const KEEP_AFTER_MS = 300;

const listeners = [];
let stored = new Map(); // everyone's events, by id
let since = 0; // the revision that `stored` is complete to
let basis = ""; // the clock's revision then
let fetching = false;
let keeping;

export const onChange = (listener) => listeners.push(listener);

export function changed() {
  for (const listener of listeners) listener();
}

export const outbox = new Outbox({
  onChange: changed,
  onReceipt(receipt, batch) {
    if (receipt.match.id === match.id && receipt.match.revision > since) {
      for (const { effect } of batch) if (effect) stored.set(effect.id, effect);
    }
    hear(receipt);
  },
});

export const waiting = () => outbox.waiting(match.id);
export const currentClock = () =>
  clockAfter(
    match.clock,
    waiting().map(({ entry }) => entry),
  );

/** Oldest first, deleted ones too. Each has the clock revision under which it stands as it does. */
export function events() {
  const all = new Map(stored);
  for (const { effect } of waiting()) if (effect) all.set(effect.id, effect);
  return [...all.values()]
    .map((event) => ({ clock_revision: basis, ...event }))
    .sort((a, b) => a.period - b.period || a.seconds - b.seconds);
}

export const goalsOf = (side, among = events()) =>
  among.filter(({ type, team, deleted }) => type === "goal" && team === side && !deleted);

/** Null for both teams while nobody has entered it. */
export function score(among = events()) {
  const unsent = waiting().some(
    ({ entry, effect }) => entry.kind === "score" || effect?.type === "goal",
  );
  if (match.score_at_ninety || (!unsent && (since < match.revision || match.score.home === null)))
    return match.score;
  return Object.fromEntries(SIDES.map((side) => [side, goalsOf(side, among).length]));
}

/** `effect` is the entry's event as it will then be. */
export function send(fields, effect) {
  const entry = { id: newId(), clock_revision: currentClock().revision, ...fields };
  if (entry.seconds) entry.seconds = Math.min(entry.seconds, LONGEST_PERIOD_S);
  outbox.add(match.id, entry, effect);
  return entry;
}

/** Takes any answer or message that has the match in it. */
export function hear(message) {
  if (message.server_time) noteServerTime(message.server_time);
  if (message.match && updateMatch(message.match)) {
    changed();
    keepSoon();
  }
  catchUp();
}

async function catchUp() {
  if (fetching) return;
  fetching = true;
  while (since < match.revision) {
    const changes = await api(`/matches/${match.id}/changes?since=${since}`).catch(() => null);
    if (!changes || changes.match.revision <= since) break;
    for (const event of changes.events) stored.set(event.id, event);
    [since, basis] = [changes.match.revision, changes.match.clock.revision];
    updateMatch(changes.match);
    changed();
    keepSoon();
  }
  fetching = false;
}

function keepSoon() {
  if (keeping) return;
  keeping = setTimeout(() => {
    keeping = undefined;
    keepView({ match, stored, since, basis }).catch(() => {}); // only an offline reload needs it
  }, KEEP_AFTER_MS);
}

/** A page that the server has just sent asks it for everything anew, and needs no kept view. */
export async function resume(fromCache) {
  const view = fromCache && (await keptView(match.id).catch(() => null));
  if (view && updateMatch(view.match)) ({ stored, since, basis } = view);
  await outbox.resume();
  catchUp();
}
