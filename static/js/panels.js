// The tabs, and the two panels that the server draws. The page itself stays put, so it outlasts the Wi-Fi.
import { call, trouble } from "./connection.js";
import { game } from "./outbox.js";
import { $, all, onChange, page } from "./page.js";

const scrolled = new Map();
let view = document.body.dataset.view;

function showPanel(next) {
  scrolled.set(view, scrollY);
  view = next;
  document.body.dataset.view = view;
  for (const tab of all(".tabs a")) {
    $(tab.dataset.view).hidden = tab.dataset.view !== view;
    tab.setAttribute("aria-current", tab.dataset.view === view);
  }
  scrollTo(0, scrolled.get(view) ?? 0);
}

export function goTo(next) {
  if (next !== view) history.pushState(next, "", `${page.urls.game}?view=${next}`);
  showPanel(next);
}

// Fetches the panel again whenever `stamp` has moved on.
function keepFresh(target, url, stamp) {
  let shown = null;
  let loading = false;
  onChange(async () => {
    const wanted = stamp();
    if (loading || wanted === shown || (trouble && shown)) return;
    loading = true;
    const { status, body } = await call(url, {}, "text");
    loading = false;
    // A Wi-Fi sign-in page answers 200 too, but as a whole document.
    if (status !== 200 || /<html/i.test(body)) return;
    const open = all("details[open]", target).map(({ id }) => id);
    target.innerHTML = body;
    for (const id of open) $(id)?.setAttribute("open", "");
    shown = wanted;
  });
}

export function startPanels() {
  history.scrollRestoration = "manual";
  history.replaceState(view, "", view === "score" ? page.urls.game : `${page.urls.game}?view=${view}`);
  addEventListener("popstate", ({ state }) => state && showPanel(state));
  keepFresh($("itemised"), page.urls.sheet, () => game.version);
  keepFresh($("topics"), page.urls.topics, () => game.version);
}
