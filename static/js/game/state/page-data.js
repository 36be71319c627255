// Reads the JSON that the server put in the game page.
import { $ } from "../ui/dom.js";

// What is the same for every visit, until the game's setup changes.
export const page = JSON.parse($("page").textContent);
// What this visit adds: the game as it stood, the tab asked for, a CSRF token and flashed messages.
export const visit = JSON.parse($("visit").textContent);
export const { sheet, urls } = page;
// A side is known everywhere by its index: these are 0, 1 and so on.
export const sides = [...visit.game.sides.keys()];
// Whether this is a score with no opponent, which neither leads nor wins.
export const isUnopposed = sides.length === 1;
// What the table calls a side. The twin of Game.side_noun.
const playsAlone = ({ players }) => (players.length || sheet.side_size) === 1;
export const sideWord = visit.game.sides.every(playsAlone) ? "player" : "team";
