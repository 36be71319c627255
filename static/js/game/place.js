// Where in the page this phone is. The page itself never reloads to move, so it outlasts the Wi-Fi.
import { redraw } from "./draw.js";
import { urls, visit } from "./page.js";

// A tab's `view`; on Score, perhaps the `round` being counted, the line being noted, or the sharing screen.
export let place = history.state ?? { view: visit.view, round: visit.round };

// A few words for the Score tab, until the next move.
export let said = visit.said.join(" ");

export function goTo(next, replace) {
  place = { view: "score", ...next };
  said = "";
  const url = urls.game + (place.view === "score" ? "" : `?view=${place.view}`);
  history[replace ? "replaceState" : "pushState"](place, "", url);
  redraw();
}

export function say(words) {
  said = words;
  redraw();
}

export function startPlaces() {
  const first = said;
  goTo(place, true);
  said = first;
  addEventListener("popstate", ({ state }) => state && goTo(state, true));
}
