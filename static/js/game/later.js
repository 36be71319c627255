// Scripts that counting does not need. They follow the first load, so that they too outlast the Wi-Fi.
import { redraw } from "./draw.js";
import { urls } from "./page.js";

// By name, those that have arrived.
export const later = {};
const tries = {};

export async function loadLater(name) {
  if (later[name]) return;
  // A browser remembers a failed import, so each further try has an address of its own.
  const address = `${urls.static}js/${name}.js${tries[name] ? `?${tries[name]}` : ""}`;
  try {
    later[name] = await import(address);
    redraw();
  } catch {
    tries[name] = (tries[name] ?? 0) + 1;
  }
}
