// Starts the game page.
import { connect, trouble } from "./connection.js";
import { NO_CONNECTION } from "./delivery.js";
import { drawWith, redraw } from "./draw.js";
import { install } from "./install.js";
import { listenToKeyboard } from "./keyboard.js";
import { $, urls } from "./page.js";
import { openLedger } from "./phone.js";
import { goTo, place, startPlaces } from "./place.js";
import { showRule } from "./rules-tab.js";
import { drawScreen } from "./screens.js";
import { guardTaps } from "./taps.js";

// On plain HTTP, leaving with no connection would end on the browser's error page.
function holdIfOffline(event) {
  const isKept =
    navigator.serviceWorker?.controller && [urls.home, urls.new_game].includes(event.target.pathname);
  if (event.defaultPrevented || isKept || trouble !== NO_CONNECTION) return;
  event.preventDefault();
  $("needs-connection").hidden = false;
  setTimeout(() => $("needs-connection").toggleAttribute("hidden", true), 4000);
}

function follow(event) {
  const target = event.target.closest("a:not([download])");
  if (!target || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const topic = target.hash.match(/^#topic-(.+)/)?.[1];
  const view = topic ? "rules" : target.dataset.view;
  if (!view) return holdIfOffline(event);
  event.preventDefault();
  goTo({ view }, view === place.view);
  if (topic) setTimeout(showRule, 0, topic);
}

drawWith(drawScreen);
openLedger();
startPlaces();
guardTaps();
listenToKeyboard();
addEventListener("click", follow);
addEventListener("submit", holdIfOffline);
addEventListener("resize", redraw);
document.body.classList.add("scripted");
connect();
install();
