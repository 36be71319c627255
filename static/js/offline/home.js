// On the home page: lists the games that the server lacks some of, and delivers them if it can.
// unsent.js loads this when it is needed, but a browser never tries a failed import again.
import "../game/delivery.js";
import { keepOffline } from "./keep.js";
import { deliverUnsent, ledgerIn, unsentSlots } from "./unsent.js";
import { waitingGames } from "./waiting.js";

const TRY_EVERY = 3000;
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
  listGame(
    `${home}games/${game.key}`,
    game.sides,
    rounds.size ? `Round ${[...rounds].join(", ")}` : "Its early end",
  );
}
deliverAll();
// The phone is online all along when it is the server that was away.
setInterval(deliverAll, TRY_EVERY);
addEventListener("online", deliverAll);
