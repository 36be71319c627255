// What the server put in the game page.
export const $ = (id) => document.getElementById(id);

export const page = JSON.parse($("page").textContent);
export const visit = JSON.parse($("visit").textContent);
export const { sheet, urls } = page;
export const names = visit.game.sides.map((side) => side.name);
export const sides = [...names.keys()];
