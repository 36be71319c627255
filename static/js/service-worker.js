// Lets the home page and opened games load with no connection. It never touches the API.
const KEPT = /^(static\/.*|games\/\w{26}(\/itemised|\/rules\/topics)?|)$/;
const PATIENCE = 4000;

async function answer(event, url) {
  const cache = await caches.open("scorekeeper");
  const stored = await cache.match(url, { ignoreVary: true });
  if (stored && url.includes("/static/")) return stored;
  const fetched = fetch(event.request).then((response) => {
    if (response.ok) event.waitUntil(cache.put(url, response.clone()));
    else if (response.status === 404) event.waitUntil(cache.delete(url));
    return response;
  });
  if (!stored) return fetched;
  const fresh = fetched.then(
    (response) => (response.status < 500 ? response : stored),
    () => stored,
  );
  // A slow page is worse than an old one, which catches up by itself. A panel can wait.
  if (event.request.mode !== "navigate") return fresh;
  event.waitUntil(fresh);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, stored))]);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  const path = url.slice(registration.scope.length);
  if (event.request.method === "GET" && KEPT.test(path)) event.respondWith(answer(event, url));
});
