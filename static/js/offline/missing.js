// On the page of a game that the server lacks: makes it again from what this phone holds.
import { ask } from "../request.js";
import { findSpareCopy } from "./spare-copy.js";
import { slotOf } from "./unsent.js";

const card = document.getElementById("on-this-phone");
const found = findSpareCopy(card.dataset.key);
// The same for a second tap, so that the server makes one game.
const token = crypto.getRandomValues(new Uint32Array(5)).join("-");

async function makeAgain() {
  const { rules, side_size, created } = found.copy;
  const sides = found.ledger.game.sides.map(({ name, players }) => ({ name, players }));
  const request = { token, rules, side_size, sides, age: Date.now() - created };
  const { body } = await ask(card.dataset.arrivals, { method: "POST", body: request });
  card.querySelector(".error").hidden = Boolean(body?.game);
  if (!body?.game) return;
  // The new game's page finds that the server lacks these rounds, and offers to send them.
  localStorage.setItem(slotOf(body.id), JSON.stringify(found.ledger));
  found.forget();
  location.replace(body.url);
}

card.hidden = !found;
card.querySelector("button").addEventListener("click", makeAgain);
