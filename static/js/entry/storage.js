// Keeps waiting entries, and each match as last seen, in IndexedDB, which works on plain HTTP.

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("touchline", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("waiting", { keyPath: "entry.id" });
    request.result.createObjectStore("views", { keyPath: "match.id" });
  };
  return finished(request);
}

const database = open();

async function write(name, change, durability = "strict") {
  const transaction = (await database).transaction(name, "readwrite", { durability });
  change(transaction.objectStore(name));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

const reading = async (name) => (await database).transaction(name).objectStore(name);

export const keep = (item) => write("waiting", (store) => store.put(item));

export const forget = (items) =>
  write("waiting", (store) => items.map((item) => store.delete(item.entry.id)), "relaxed");

export async function kept() {
  const items = await finished((await reading("waiting")).getAll());
  return items.sort((a, b) => a.order - b.order);
}

export const keepView = (view) => write("views", (store) => store.put(view), "relaxed");

export const keptView = async (matchId) => finished((await reading("views")).get(matchId));
