// Keeps this phone and the server in step.
import { ask } from "../request.js";
import { fetchNews, sendNext } from "./delivery.js";
import { redraw } from "./draw.js";
import { later, loadLater } from "./later.js";
import { inFlight } from "./ledger.js";
import { page, urls, visit } from "./page.js";
import { change, ledger } from "./phone.js";
import { place } from "./place.js";
import { keepRulesFresh } from "./rules-tab.js";
import { kept, unstored } from "./storage.js";

const POLL_EVERY = 2000;
const thisPhone = { read: () => ledger, change };

async function askGame(path, options) {
  const answer = await ask(urls.api + path, options);
  // A restore may have taken the whole game away. Its address then has a page that makes it again.
  if (answer.body?.errors?.[0]?.field === "key" && kept("spare-copy") && !unstored.size) location.reload();
  return answer;
}

// Why the server cannot be used just now; empty when it can.
export let trouble = "";
let delivering = null;
let polling = false;
let postedAt = 0;
let knownRematch = visit.game.rematch;

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const rematchUrl = () => urls.game.replace(/[^/]+$/, ledger.game.rematch);

async function sendAll() {
  for (let failures = 0; failures < 3; ) {
    const outcome = await sendNext(thisPhone, askGame);
    if (outcome === null) return;
    trouble = outcome;
    failures = trouble ? failures + 1 : 0;
    redraw();
    if (trouble) await pause(200);
  }
}

export function deliver() {
  delivering ??= sendAll().finally(() => {
    delivering = null;
  });
  return delivering;
}

function moveOn() {
  // This phone's own form may have changed the game, and a reload would cut off its answer.
  if (Date.now() - postedAt < 10_000 || ledger.restored) return;
  const { game, outbox, drafts } = ledger;
  const holdsWork = outbox.length || Object.keys(drafts).length;
  if (game.finished && game.rematch && game.rematch !== knownRematch && !holdsWork && !place.round) {
    knownRematch = game.rematch;
    location.assign(rematchUrl());
  } else if (game.setup !== visit.game.setup && !(holdsWork && unstored.has("ledger"))) {
    // New rules or names need a new page. The ledger carries over.
    location.reload();
  }
}

async function poll() {
  if (polling) return;
  polling = true;
  try {
    if (ledger.outbox.length || ledger.ending) await deliver();
    if (document.hidden || inFlight(ledger)) return;
    trouble = await fetchNews(thisPhone, askGame);
    redraw();
    if (trouble) return;
    keepRulesFresh();
    for (const name of ["chart", "share"]) loadLater(name);
    loadLater("offline/unsent").then(() => later["offline/unsent"]?.deliverUnsent(urls.home, page.id));
    moveOn();
  } finally {
    polling = false;
  }
}

export function connect() {
  deliver();
  setInterval(poll, POLL_EVERY);
  for (const name of ["online", "visibilitychange"]) addEventListener(name, poll);
  addEventListener("submit", ({ target }) => {
    if (target.method === "post") postedAt = Date.now();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && poll());
}
