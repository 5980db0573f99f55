// Keeps waiting entries in IndexedDB, which works on plain HTTP and outlives the tab.

const STORE = "waiting";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("touchline", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "entry.id" });
  return finished(request);
}

const database = open();

async function write(change) {
  const transaction = (await database).transaction(STORE, "readwrite", { durability: "strict" });
  change(transaction.objectStore(STORE));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export const keep = (item) => write((store) => store.put(item));

export const forget = (items) =>
  write((store) => {
    for (const item of items) store.delete(item.entry.id);
  });

export async function kept() {
  const items = await finished((await database).transaction(STORE).objectStore(STORE).getAll());
  return items.sort((a, b) => a.order - b.order);
}
