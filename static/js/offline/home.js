// On the home page: lists the games that the server lacks some of, and delivers them if it can.
import { fetchNews } from "../game/delivery.js";
import { keepOffline } from "./keep.js";
import { findSpareCopy } from "./spare-copy.js";
import { connectionTo, deliverUnsent, ledgerIn, scoredSlots, unsentSlots } from "./unsent.js";
import { waitingGames } from "./waiting.js";

const TRY_EVERY = 3000;
const section = document.getElementById("waiting");
const { home, page, worker, missing } = section.dataset;

function listGame(href, sides, detail, list = section) {
  const link = Object.assign(document.createElement("a"), { href });
  const small = Object.assign(document.createElement("small"), { textContent: detail });
  link.append(sides.map(({ name }) => name).join(" v "), small);
  list.querySelector("ul").appendChild(document.createElement("li")).append(link);
  list.hidden = false;
}

async function deliverAll() {
  if (await deliverUnsent(home)) location.reload();
}

// A restore may have taken rounds from a game that nobody would open again.
async function listRestored() {
  const listedAlready = unsentSlots();
  for (const slot of scoredSlots().filter((it) => !listedAlready.includes(it))) {
    const { key, version, sides } = ledgerIn(slot).game;
    const listed = document.querySelector(`.games a[href$="/${key}"]`);
    if (listed && Number(listed.dataset.version) !== version) await fetchNews(...connectionTo(slot, home));
    if (ledgerIn(slot).restored) listGame(`${home}games/${key}`, sides, "A backup was restored. Open it");
  }
}

// These stay for good when a link was replaced or a league deleted, so they are folded away.
function listMissing() {
  const fold = document.getElementById("missing");
  for (const key of missing.split(" ")) {
    const found = findSpareCopy(key);
    if (found) listGame(`${home}games/${key}`, found.ledger.game.sides, "This phone has its rounds", fold);
  }
}

if (navigator.serviceWorker) keepOffline(worker);
for (const { token, sides } of waitingGames()) listGame(`${page}#${token}`, sides, "The whole game");
for (const { game, outbox } of unsentSlots().map(ledgerIn)) {
  const rounds = new Set(outbox.map(({ round }) => round));
  listGame(
    `${home}games/${game.key}`,
    game.sides,
    rounds.size ? `Round ${[...rounds].join(", ")}` : "Its early end",
  );
}
listMissing();
listRestored();
deliverAll();
// The phone is online all along when it is the server that was away.
setInterval(deliverAll, TRY_EVERY);
addEventListener("online", deliverAll);
