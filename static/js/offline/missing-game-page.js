// Makes a game again from what this phone holds, on the page of a game that the server lacks.

import { sendRequest } from "../common/request.js";
import { findSpareCopy, ledgerKeyOf, writeJson } from "./stored-games.js";

const card = document.getElementById("on-this-phone");
const spare = findSpareCopy(card.dataset.key);
// The same for a second tap, so that the server makes one game.
const token = crypto.getRandomValues(new Uint32Array(5)).join("-");

async function recreateGame() {
  const { rules, side_size, created } = spare.copy;
  const sides = spare.ledger.game.sides.map(({ name, players }) => ({ name, players }));
  const request = { token, rules, side_size, sides, age: Date.now() - created };
  const { body } = await sendRequest(card.dataset.arrivals, { method: "POST", body: request });
  card.querySelector(".error").hidden = Boolean(body?.game);
  if (!body?.game) return;
  // The new game's page finds that the server lacks these rounds, and offers to send them.
  writeJson(ledgerKeyOf(body.id), spare.ledger);
  spare.remove();
  location.replace(body.url);
}

card.hidden = !spare;
card.querySelector("button").addEventListener("click", recreateGame);
