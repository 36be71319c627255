// Starts the game page.
//
// The server joins this module and all that it imports into bundle.js (web/support/assets.py). They then
// share one scope: keep top-level names distinct, and use only `import { name } from "./file.js"`.

import { listenToKeyboard } from "./counting/keyboard.js";
import { lazyModules, loadModule } from "./lazy-modules.js";
import { NO_CONNECTION } from "./ledger/delivery.js";
import { renderScreen } from "./render.js";
import { layLinkedCards } from "./screens/meld-tab.js";
import { showRule } from "./screens/rules-tab.js";
import { labelOf, ledger, loadLedger, updateLedger } from "./state/current-game.js";
import { sheet, urls } from "./state/page-data.js";
import { backToScore, navigate, route, startRouter } from "./state/route.js";
import { connectionError, startSync } from "./state/sync.js";
import { button, chip, heading, nameOf, questionLayout, ruleLink, shortName } from "./ui/components.js";
import { $, h, redraw, setRenderer } from "./ui/dom.js";
import { preventDoubleTaps } from "./ui/double-tap.js";
import { markMoreBelow } from "./ui/more-below.js";
import { submitRound } from "./ui/receipt.js";

// For extras/question.js, which must share this page's state and not load a second copy of it.
export {
  backToScore,
  button,
  chip,
  h,
  heading,
  labelOf,
  ledger,
  nameOf,
  navigate,
  questionLayout,
  redraw,
  ruleLink,
  sheet,
  shortName,
  submitRound,
  updateLedger,
};

const NOTICE_TIME = 4000;

// Stops a link or form from leaving the page while there is no connection.
// On plain HTTP it would end on the browser's error page.
function blockIfOffline(event) {
  if (event.defaultPrevented || connectionError !== NO_CONNECTION) return;
  const hasServiceWorker = navigator.serviceWorker?.controller;
  if (hasServiceWorker && [urls.home, urls.new_game].includes(event.target.pathname)) return;
  event.preventDefault();
  $("needs-connection").hidden = false;
  setTimeout(() => $("needs-connection").toggleAttribute("hidden", true), NOTICE_TIME);
}

// Opens a link to a tab or to a rule within the page.
function handleLinkClick(event) {
  const target = event.target.closest("a:not([download])");
  if (!target || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const topic = target.hash.match(/^#topic-(.+)/)?.[1];
  const view = topic ? "rules" : target.dataset.view;
  if (!view) return blockIfOffline(event);
  event.preventDefault();
  layLinkedCards(target.search);
  navigate({ view }, { replace: view === route.view });
  if (topic) setTimeout(showRule, 0, topic);
}

function requestWakeLock() {
  if (document.hidden) return;
  // It may be refused on a low battery. The game goes on without.
  navigator.wakeLock?.request("screen").catch(() => {});
}

function keepScreenAwake() {
  requestWakeLock();
  addEventListener("visibilitychange", requestWakeLock);
  // Safari grants it only after a tap.
  addEventListener("click", requestWakeLock, { once: true });
}

// Caches this game's pages where there is a service worker, so that it reopens with no connection.
async function cacheThisGame() {
  if (!navigator.serviceWorker || !urls.rules_tab) return;
  await loadModule("cache");
  lazyModules.cache?.cacheForOffline(urls.worker, urls.game, urls.home, urls.rules_tab);
}

setRenderer(renderScreen);
loadLedger();
layLinkedCards(location.search);
startRouter();
preventDoubleTaps();
listenToKeyboard();
addEventListener("click", handleLinkClick);
addEventListener("submit", blockIfOffline);
addEventListener("resize", redraw);
addEventListener("scroll", markMoreBelow, { capture: true });
document.body.classList.add("scripted");
startSync();
keepScreenAwake();
if (navigator.standalone) loadModule("iosDownloads");
cacheThisGame();
