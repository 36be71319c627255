// Lets the home page, New game and opened games load with no connection. It never touches the API.
const CACHED_PATHS = /^(static\/.*|games\/\w{26}(\/rules-tab)?|offline-game|)$/;
const NEW_GAME = "games/new";
const TIMEOUT = 4000;

const resolveAfter = (milliseconds, value) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds, value));

// Answers a static file from the cache. Answers a page from the server, or from the cache if that fails.
async function respond(event, url, { shouldCache }) {
  const cache = await caches.open("scorekeeper");
  const cached = await cache.match(url, { ignoreVary: true });
  if (cached && url.includes("/static/")) return cached;
  const fetched = fetch(event.request).then((response) => {
    if (response.ok && shouldCache) event.waitUntil(cache.put(url, response.clone()));
    else if (response.status === 404 && shouldCache) event.waitUntil(cache.delete(url));
    return response;
  });
  if (!cached) return fetched;
  const freshOrCached = fetched.then(
    (response) => (response.status < 500 ? response : cached),
    () => cached,
  );
  // A slow page is worse than an old one, which catches up by itself. Only navigations time out.
  // The cached New game form would lose the rules that an address asks for.
  if (event.request.mode !== "navigate" || event.request.url.includes("?rules=")) return freshOrCached;
  event.waitUntil(freshOrCached);
  return Promise.race([freshOrCached, resolveAfter(TIMEOUT, cached)]);
}

// Posts the New game form. If the server does not take it in time, starts the game on this phone.
async function startGame(request) {
  const form = new URLSearchParams(await request.text());
  // With the same token, a form that does arrive and this phone's own game are one game.
  form.set("token", crypto.getRandomValues(new Uint32Array(5)).join("-"));
  const sent = fetch(request.url, { method: "POST", body: form, redirect: "manual" }).catch(() => null);
  const response = await Promise.race([sent, resolveAfter(2 * TIMEOUT)]);
  if (response && response.status < 500) return response;
  form.delete("csrf_token");
  return Response.redirect(`${registration.scope}offline-game?${form}`, 303);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  const path = url.slice(registration.scope.length);
  if (request.method === "POST" && path === NEW_GAME) {
    event.respondWith(startGame(request));
  } else if (request.method === "GET" && path === NEW_GAME) {
    // The cached form is renewed only together with the rules that it offers: see offline/cache.js.
    event.respondWith(respond(event, url, { shouldCache: false }));
  } else if (request.method === "GET" && CACHED_PATHS.test(path)) {
    event.respondWith(respond(event, url, { shouldCache: true }));
  }
});
