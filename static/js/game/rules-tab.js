// The Rules tab, which the server words.
import { ask } from "../request.js";
import { later, loadLater } from "./later.js";
import { $, urls } from "./page.js";
import { ledger } from "./phone.js";
import { place } from "./place.js";

let wordedFor = null;
let fetching = null;

async function fetchRules(stamp) {
  const [{ status, body }] = await Promise.all([
    ask(urls.rules_tab),
    loadLater("lookup"),
    loadLater("game-extras"),
  ]);
  // A Wi-Fi sign-in page answers 200 too, but as a whole document.
  if (status !== 200 || /<html/i.test(body) || !later.lookup) return;
  $("rulings").innerHTML = body;
  later.lookup.startLookup($("rulings"));
  wordedFor = stamp;
}

// Rulings name the round and its minimum. They are not replaced under someone who is reading them.
export async function keepRulesFresh() {
  const stamp = String([ledger.game.round, ledger.game.sides.map((side) => side.minimum_meld)]);
  if (!urls.rules_tab || stamp === wordedFor || fetching || (wordedFor && place.view === "rules")) return;
  fetching = fetchRules(stamp);
  await fetching;
  fetching = null;
}

export async function showRule(topic) {
  await fetching;
  later.lookup?.showTopic(topic);
}
