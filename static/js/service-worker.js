// Lets the home page, New game and opened games load with no connection. It never touches the API.
const KEPT = /^(static\/.*|games\/\w{26}(\/rules-tab)?|offline-game|)$/;
const NEW_GAME = "games/new";
const PATIENCE = 4000;

const after = (milliseconds, value) => new Promise((resolve) => setTimeout(resolve, milliseconds, value));

async function answer(event, url, keepsCopy) {
  const cache = await caches.open("scorekeeper");
  const stored = await cache.match(url, { ignoreVary: true });
  if (stored && url.includes("/static/")) return stored;
  const fetched = fetch(event.request).then((response) => {
    if (response.ok && keepsCopy) event.waitUntil(cache.put(url, response.clone()));
    else if (response.status === 404 && keepsCopy) event.waitUntil(cache.delete(url));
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
  return Promise.race([fresh, after(PATIENCE, stored)]);
}

// A New game form that the server does not take in time starts the game on this phone.
async function startGame(request) {
  const form = new URLSearchParams(await request.text());
  // With the same token, a form that does arrive and this phone's own game are one game.
  form.set("token", crypto.getRandomValues(new Uint32Array(5)).join("-"));
  const sent = fetch(request.url, { method: "POST", body: form, redirect: "manual" }).catch(() => null);
  const response = await Promise.race([sent, after(2 * PATIENCE)]);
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
  if (request.method === "POST" && path === NEW_GAME) event.respondWith(startGame(request));
  // The kept New game is renewed only together with the rules that it offers: see offline/keep.js.
  else if (request.method === "GET" && (KEPT.test(path) || path === NEW_GAME)) {
    event.respondWith(answer(event, url, path !== NEW_GAME));
  }
});
