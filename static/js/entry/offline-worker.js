// A service worker. The server's answer always wins; the kept copy is for when there is none.

const PATIENCE_MS = 3000;
const SILENT_MS = 5000;
let silentAt = 0;

async function answer(request) {
  const kept = await caches.match(request);
  if (!kept) return fetch(request);
  // Once the page has had to come from the copy, its scripts do not each wait again.
  if (request.mode !== "navigate" && Date.now() - silentAt < SILENT_MS) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => null), late]);
  if (fresh && fresh.status < 500) return fresh;
  silentAt = Date.now();
  return kept;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname.startsWith("/static/") || pathname.endsWith("/entry"))
    event.respondWith(answer(event.request));
});
