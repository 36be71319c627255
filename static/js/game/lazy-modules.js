// Loads the scripts that counting does not need. They follow the first load, so that they are there
// before the Wi-Fi goes.
//
// A page that was opened before an upgrade gets the new server's file at these paths. So a module
// whose exports change must move: the page does without a missing module, but not with a changed one.
import { urls } from "./state/page-data.js";
import { redraw } from "./ui/dom.js";

const LAZY_PATHS = {
  cache: "offline/cache",
  chart: "game/extras/chart",
  clock: "league/clock",
  iosDownloads: "common/ios-downloads",
  lookup: "guide/lookup",
  question: "game/extras/question",
  restored: "game/extras/restored",
  share: "game/extras/share",
  styles: "game/extras/styles",
  syncOtherGames: "offline/sync-other-games",
};

// The modules that have arrived, by name.
export const lazyModules = {};
const failedImports = {};

// Imports a module into `lazyModules` and redraws. After a failure, the next call tries again.
export async function loadModule(name) {
  if (lazyModules[name]) return;
  // A browser remembers a failed import, so each retry has an address of its own.
  const query = failedImports[name] ? `?${failedImports[name]}` : "";
  try {
    lazyModules[name] = await import(`${urls.static}js/${LAZY_PATHS[name]}.js${query}`);
    redraw();
  } catch {
    failedImports[name] = (failedImports[name] ?? 0) + 1;
  }
}
