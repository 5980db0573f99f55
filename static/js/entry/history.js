// This device's changes to events, as steps that can be undone and redone, even after a reload.

import { match } from "../match.js";
import { newId } from "./outbox.js";
import { currentClock, events, send } from "./state.js";

const KEPT = 50;
const key = `history:${match.id}`;
// A step is { entryId, before, after, ball }; `ball` has who was on it before and after.
const stacks = JSON.parse(sessionStorage.getItem(key)) ?? { undo: [], redo: [] };

export const can = (way) => stacks[way].length > 0;

function push(way, step) {
  stacks[way] = [...stacks[way].slice(1 - KEPT), step];
  try {
    sessionStorage.setItem(key, JSON.stringify(stacks));
  } catch {
    // A full store only costs the undos from before a reload.
  }
}

function perform(fields, before, after, ball) {
  stacks.redo = [];
  const id = fields.id ?? newId();
  push("undo", { entryId: id, before, after, ball });
  send({ ...fields, id }, after);
}

export function add(fields, ball) {
  const event = {
    id: newId(),
    source: "click",
    clock_revision: currentClock().revision,
    ...fields,
  };
  perform({ kind: "add", ...event }, { ...event, deleted: true }, event, ball);
}

export function edit(before, changes) {
  const after = { ...before, ...changes };
  const { clock_revision, source, deleted, ...event } = after;
  perform({ kind: "edit", clock_revision, event }, before, after);
}

export function remove(event) {
  perform({ kind: "delete", event_id: event.id }, event, { ...event, deleted: true });
}

/** `way` is "undo" or "redo". Gives the team that had the ball then, if the step says. */
export function reverse(way) {
  const step = stacks[way].pop();
  if (!step) return undefined;
  const now = events().find(({ id }) => id === step.after.id) ?? step.after;
  // Adding and deleting change nothing else, and a correction may have moved the event since.
  const onlyDeleted = Boolean(step.before.deleted) !== Boolean(step.after.deleted);
  const then = onlyDeleted ? { ...now, deleted: step.before.deleted } : step.before;
  const entryId = newId();
  push(way === "undo" ? "redo" : "undo", {
    entryId,
    before: now,
    after: then,
    ball: step.ball && [...step.ball].reverse(),
  });
  send({ id: entryId, kind: "undo", entry_id: step.entryId }, then);
  return step.ball?.[0];
}
