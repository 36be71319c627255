// Counts cards by value, and writes their points into a field.
import { readNumber, showNumber, sum } from "./numbers.js";
import { $, all, names, onChange, write } from "./page.js";
import { placeOf, setText, shownRound } from "./round-form.js";
import { reveal } from "./saving.js";

// By field: what it held before counting, the counts, and the text that they made.
const tallies = new Map();
let counted = null;
let countedRound = null;

const piles = () => all("#counter input");

function openCounter(opener) {
  counted = opener.parentNode.querySelector("input");
  countedRound = shownRound;
  if (tallies.get(counted)?.text !== counted.value) {
    tallies.set(counted, { before: counted.value.trim().replace(/\+$/, ""), texts: [], text: counted.value });
  }
  const { texts } = tallies.get(counted);
  piles().forEach((pile, index) => {
    pile.value = texts[index] ?? "";
  });
  const row = opener.closest("fieldset");
  write(
    $("counter-title"),
    `${names[placeOf(counted)[0]]}: ${row.querySelector("legend").textContent.trim()}`,
  );
  row.after($("counter"));
  $("counter").hidden = false;
  addUp();
  reveal($("counter"));
}

function addUp() {
  const state = tallies.get(counted);
  const cards = piles().map((pile) => (pile.value.trim() ? readNumber(pile.value) : 0));
  const wrong = cards.map((count) => count === null || count < 0);
  for (const [index, pile] of piles().entries()) pile.setAttribute("aria-invalid", wrong[index]);
  $("counter-done").disabled = wrong.includes(true);
  if (wrong.includes(true)) return write($("counter-done"), "Enter a number of cards");
  const points = sum(piles().map((pile, index) => cards[index] * pile.dataset.value));
  $("counter-afresh").hidden = !state.before;
  write($("counter-afresh"), `Leave out the ${state.before} already there`);
  state.texts = piles().map((pile) => pile.value);
  state.text = [state.before, points].filter(Boolean).join("+");
  write($("counter-done"), `Done: ${state.before && `${state.before} + `}${showNumber(points)} points`);
  setText(counted, state.text);
}

export function startCounter() {
  for (const opener of all("[data-count]")) opener.onclick = () => openCounter(opener);
  // The form around the counter must not take its taps for its own.
  $("counter").oninput = (event) => {
    event.stopPropagation();
    addUp();
  };
  $("counter").onclick = (event) => {
    event.stopPropagation();
    const { dataset, parentNode, id } = event.target;
    if (id === "counter-done") $("counter").hidden = true;
    if (id === "counter-afresh") {
      tallies.get(counted).before = "";
      addUp();
    }
    if (!dataset.step) return;
    const pile = parentNode.querySelector("input");
    pile.value = Math.max(0, (readNumber(pile.value) ?? 0) + Number(dataset.step)) || "";
    addUp();
  };
  onChange(() => {
    if (shownRound !== countedRound || tallies.get(counted)?.text !== counted?.value)
      $("counter").hidden = true;
  });
}
