// Entries wait here until the server has them. They go in order, and their ids make a resend harmless.

import { api, Refusal } from "../api.js";
import { forget, keep, kept } from "./storage.js";

const BATCH = 500;
const RETRY_MS = 1000;

// crypto.randomUUID is missing on plain HTTP.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export class Outbox {
  items = []; // { matchId, entry, effect, order, refused }; `effect` is its event as it will be
  problems = new Map(); // by match: why its entries are not getting through
  unsafe = false; // whether this browser failed to store an entry
  #sending = new Set();

  constructor({ onChange, onReceipt }) {
    this.onChange = onChange;
    this.onReceipt = onReceipt;
  }

  /** Takes over what an earlier tab left, whichever match it was for. */
  async resume() {
    const left = (await this.#guard(kept())) ?? [];
    const ours = new Set(this.items.map((item) => item.entry.id));
    this.items.unshift(...left.filter((item) => !ours.has(item.entry.id)));
    for (const item of left) this.#send(item.matchId);
    this.onChange();
  }

  add(matchId, entry, effect) {
    if (this.items.some((item) => item.entry.id === entry.id)) return;
    const item = {
      matchId,
      entry,
      effect,
      order: Math.max(Date.now(), (this.items.at(-1)?.order ?? 0) + 1),
    };
    this.items.push(item);
    this.#guard(keep(item));
    this.#send(matchId);
    this.onChange();
  }

  waiting(matchId) {
    return this.items.filter((item) => item.matchId === matchId && !item.refused);
  }

  async #guard(storing) {
    try {
      return await storing;
    } catch {
      this.unsafe = true;
    }
  }

  async #send(matchId) {
    if (this.#sending.has(matchId)) return;
    this.#sending.add(matchId);
    while (this.waiting(matchId).length) {
      const batch = this.waiting(matchId).slice(0, BATCH);
      try {
        const receipt = await api(
          `/matches/${matchId}/entries`,
          batch.map((item) => item.entry),
        );
        const stored = new Set(batch);
        this.items = this.items.filter((item) => !stored.has(item));
        this.#guard(forget(batch));
        this.problems.delete(matchId);
        this.onReceipt(receipt, batch);
      } catch (error) {
        await this.#recover(matchId, batch, error);
      }
      this.onChange();
    }
    this.#sending.delete(matchId);
  }

  async #recover(matchId, batch, error) {
    const culprit = error.status === 422 && batch[error.field.match(/^body\[(\d+)/)?.[1]];
    if (culprit) {
      // Set aside, not dropped: it must not hold up the rest.
      culprit.refused = error.message;
      this.#guard(keep(culprit));
      return;
    }
    this.problems.set(matchId, error instanceof Refusal ? error.message : "no connection");
    this.onChange();
    await new Promise((resolve) =>
      setTimeout(resolve, error.status === 404 ? 60 * RETRY_MS : RETRY_MS),
    );
  }
}
