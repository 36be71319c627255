// Tracks which screen is open, in the browser's history. The page never reloads to move, so it works
// with no connection.

import { redraw } from "../ui/dom.js";
import { urls, visit } from "./page-data.js";

// The tab, as `view`. On the Score tab it may also have one of these:
//   round    the round being counted, perhaps with the server's `problem` to point at
//   noting   the key of the line being noted, with a `side` while a second note for it is questioned
//   sharing  true on the screen that shares the result
//   rematch  true on the screen that offers a rematch
export let route = history.state ?? { view: visit.view };

// A short message, shown until the next navigation.
export let flashMessage = visit.messages.join(" ");

export function navigate(next, { replace } = {}) {
  route = { view: "score", ...next };
  flashMessage = "";
  const url = route.view === "score" ? urls.game : `${urls.game}?view=${route.view}`;
  if (replace) history.replaceState(route, "", url);
  else history.pushState(route, "", url);
  redraw();
}

// Replaces the open screen with the Score tab's main one.
export const backToScore = () => navigate({}, { replace: true });

export function showFlash(message) {
  flashMessage = message;
  redraw();
}

export function startRouter() {
  const serverMessage = flashMessage;
  navigate(route, { replace: true });
  flashMessage = serverMessage;
  addEventListener("popstate", ({ state }) => {
    if (state) navigate(state, { replace: true });
  });
}
