// Over HTTPS or on localhost, keeps a copy of the console so that it can be reloaded offline.

const CACHE = "touchline";

/** True once the copy is whole. */
export async function keepCopy() {
  if (!navigator.serviceWorker) return false;
  if (document.readyState !== "complete")
    await new Promise((done) => addEventListener("load", done));
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  const addresses = new Set(files.filter((name) => name.includes("/static/")));
  try {
    await navigator.serviceWorker.register("/offline.js", { scope: "/matches/" });
    const [cache, page] = await Promise.all([caches.open(CACHE), fetch(location.href)]);
    if (!page.ok) throw new Error();
    // Marked, so that the console knows not to trust the time and the match that are in it.
    const marked = (await page.text()).replace('id="console"', 'id="console" data-kept="true"');
    await cache.addAll([...addresses]);
    await cache.put(location.href, new Response(marked, page));
    return true;
  } catch {
    return Boolean(navigator.serviceWorker.controller);
  }
}
