// What only some phones allow or need: reopening offline, staying awake, and files on the home screen.
import { later, loadLater } from "./later.js";
import { urls } from "./page.js";

// It may be refused on a low battery. The game goes on without.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

export async function install() {
  stayAwake();
  addEventListener("visibilitychange", stayAwake);
  // Safari grants it only after a tap.
  addEventListener("click", stayAwake, { once: true });
  if (navigator.standalone) loadLater("home-screen");
  if (!navigator.serviceWorker || !urls.rules_tab) return;
  await loadLater("offline/keep");
  later["offline/keep"]?.keepOffline(urls.worker, urls.game, urls.home, urls.rules_tab);
}
