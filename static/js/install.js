// What browsers allow only on HTTPS or localhost: reopening offline, and keeping the screen awake.
import { all, page } from "./page.js";

async function keepOffline() {
  await navigator.serviceWorker.register(page.urls.worker);
  // This visit began before the worker did, so its files have not been kept yet.
  const { game, home, sheet, topics } = page.urls;
  const files = all("link[href], script[src]").map((tag) => tag.href ?? tag.src);
  const cache = await caches.open("scorekeeper");
  const urls = [game, home, sheet, topics, ...files];
  await Promise.all(
    urls.map(async (url) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(url)),
  );
}

// Either may be refused, on a low battery or with no connection. The game goes on without.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

export function install() {
  if (navigator.serviceWorker) keepOffline().catch(() => {});
  stayAwake();
  addEventListener("visibilitychange", stayAwake);
  // Safari grants it only after a tap.
  addEventListener("click", stayAwake, { once: true });
}
