// On the home page: lists the games that the server lacks some of, and delivers them if it can.
import { keepOffline } from "./keep.js";
import { deliverUnsent, ledgerIn, unsentSlots } from "./unsent.js";
import { waitingGames } from "./waiting.js";

const section = document.getElementById("waiting");
const { home, page, worker } = section.dataset;

function listGame(href, sides, detail) {
  const link = Object.assign(document.createElement("a"), { href });
  const small = Object.assign(document.createElement("small"), { textContent: detail });
  link.append(sides.map(({ name }) => name).join(" v "), small);
  section.querySelector("ul").appendChild(document.createElement("li")).append(link);
  section.hidden = false;
}

async function deliverAll() {
  if (await deliverUnsent(home)) location.reload();
}

if (navigator.serviceWorker) keepOffline(worker);
for (const { token, sides } of waitingGames()) listGame(`${page}#${token}`, sides, "The whole game");
for (const { game, outbox } of unsentSlots().map(ledgerIn)) {
  const rounds = new Set(outbox.map(({ round }) => round));
  listGame(`${home}games/${game.key}`, game.sides, `Round ${[...rounds].join(", ")}`);
}
deliverAll();
addEventListener("online", deliverAll);
