// A new address is a new origin with its own storage, so waiting entries travel as a file.

import { element } from "../dom.js";

export function saveToFile(outbox) {
  const entries = outbox.items.map(({ matchId, entry, effect }) => ({
    match: matchId,
    entry,
    effect,
  }));
  const file = new Blob([JSON.stringify({ touchline_entries: entries })], {
    type: "application/json",
  });
  element("a", { href: URL.createObjectURL(file), download: "touchline-entries.json" }).click();
}

export async function loadFromFile(outbox, file) {
  const entries = JSON.parse(await file.text()).touchline_entries;
  if (!entries.every(({ match, entry }) => /^\w+$/.test(match) && entry.id)) throw new TypeError();
  for (const { match, entry, effect } of entries) outbox.add(match, entry, effect);
}
