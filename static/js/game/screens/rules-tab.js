// Fills the Rules tab with HTML from the server, and fetches it again as the game goes on.
import { sendRequest } from "../../common/request.js";
import { lazyModules, loadModule } from "../lazy-modules.js";
import { ledger } from "../state/current-game.js";
import { urls } from "../state/page-data.js";
import { route } from "../state/route.js";
import { $ } from "../ui/dom.js";

// The round and minimums that the loaded rulings were worded for.
let loadedStamp = null;
let currentFetch = null;

async function fetchRules(stamp) {
  const [{ status, body }] = await Promise.all([
    sendRequest(urls.rules_tab),
    loadModule("lookup"),
    loadModule("styles"),
  ]);
  // A Wi-Fi sign-in page answers 200 too, but as a whole document.
  if (status !== 200 || /<html/i.test(body) || !lazyModules.lookup) return;
  $("rulings").innerHTML = body;
  lazyModules.lookup.startLookup($("rulings"));
  loadedStamp = stamp;
}

// Fetches the rulings again once the round or a minimum, which they name, has changed.
export async function refreshRulesTab() {
  const stamp = String([ledger.game.round, ledger.game.sides.map((side) => side.minimum_meld)]);
  if (!urls.rules_tab || stamp === loadedStamp || currentFetch) return;
  // They are not replaced under someone who is reading them.
  if (loadedStamp && route.view === "rules") return;
  currentFetch = fetchRules(stamp);
  await currentFetch;
  currentFetch = null;
}

export async function showRule(topic) {
  await currentFetch;
  lazyModules.lookup?.showTopic(topic);
}
