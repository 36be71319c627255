// Keeps the names in "Find your table" up to date, as live-updates.js fetches fresh copies of the page.
const form = document.querySelector("[data-find-table]");
const list = form.elements.player;
// The latest list from the server, until it has been shown.
let freshList = null;

// Shows the fresh names. Whoever is chosen stays chosen, even if they have left.
function showFreshNames() {
  if (!freshList) return;
  const chosen = list.selectedOptions[0];
  const options = [...freshList.options];
  if (!options.some((option) => option.value === chosen.value)) options.push(chosen);
  const value = chosen.value || freshList.value;
  list.replaceChildren(...options);
  list.value = value;
  form.hidden = options.length === 1;
  freshList = null;
}

// A list that has the focus may be open, and its names must not move under a finger.
// It catches up when it is left, or just before it opens again.
document.addEventListener("redrawn", ({ detail: freshPage }) => {
  freshList = freshPage.getElementById(list.id);
  if (document.activeElement !== list) showFreshNames();
});
for (const type of ["blur", "pointerdown", "keydown"]) list.addEventListener(type, showFreshNames);
