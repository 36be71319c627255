// Completes the names on a sheet from the roster, and points out a name or a table that is in already.
import { mayBeNamesake, playersMatching } from "./matching.js";

const MAX_OPTIONS = 6;
const MARKED_NEW = /\(new\)\s*$/i; // scorekeeper/web/leagues/meetings/sheet_form.py reads it

// Takes over the form's name boxes. Returns what the keyboard needs of them.
export function setUpNames(form) {
  const boxes = [...form.querySelectorAll(".name-box input")];
  const tablesIn = JSON.parse(form.dataset.tables);
  const players = [...document.getElementById("roster").options].map((option) => ({
    name: option.value,
    partner: option.dataset.partner,
    isRetired: "retired" in option.dataset,
  }));
  const { game, table } = form.elements;
  const list = Object.assign(document.createElement("ul"), { id: "matches", hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Players who match");
  const broughtPartners = new Map(); // the name that was filled in, by box
  let highlighted = -1;
  let isTableTyped = false;

  const tablesOfGame = () => tablesIn.filter((other) => other.game === (game ? Number(game.value) : 0));

  function matchesOf({ value }) {
    if (MARKED_NEW.test(value)) return [{ name: value }];
    const matches = playersMatching(players, value);
    if (!matches.some((player) => mayBeNamesake(player, value))) return matches;
    return [...matches, { name: `${value.trim()} (new)` }];
  }

  // Returns the player whom Enter would take. One of several is taken only if she has chosen them.
  function playerOf(box) {
    const matches = matchesOf(box);
    if (matches.length === 1) return matches[0];
    return box === document.activeElement ? matches[highlighted] : undefined;
  }

  function secondUseOf(name, box) {
    if (boxes.some((other) => other !== box && other.value === name)) return "on this sheet twice";
    const earlier = tablesOfGame().find((other) => other.names.includes(name));
    if (!earlier) return "";
    return game ? `already at table ${earlier.table} in game ${earlier.game}` : "has a card in already";
  }

  function noteFor(box) {
    if (!box.value.trim()) return { text: "" };
    const player = playerOf(box);
    if (player) {
      const secondUse = secondUseOf(player.name, box);
      if (secondUse) return { text: `${player.name}: ${secondUse}`, isError: true };
      return { text: player.name === box.value ? "" : `→ ${player.name}` };
    }
    const count = matchesOf(box).length;
    if (!count) return { text: "Not on the roster", isError: true };
    if (box !== document.activeElement) return { text: `Which one? ${count} match`, isError: true };
    return { text: `${count} match: type more, or press ↓` };
  }

  function renderList() {
    const box = boxes.find((box) => box === document.activeElement);
    const matches = box ? matchesOf(box).slice(0, MAX_OPTIONS) : [];
    list.hidden = matches.length < 2;
    for (const other of boxes) {
      other.setAttribute("aria-expanded", other === box && !list.hidden);
      other.removeAttribute("aria-activedescendant");
    }
    const options = matches.map((player, index) => {
      const option = Object.assign(document.createElement("li"), { id: `match-${index}` });
      option.textContent = player.name;
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", index === highlighted);
      if (index === highlighted) box.setAttribute("aria-activedescendant", option.id);
      return option;
    });
    list.replaceChildren(...options);
    (box ?? boxes[0]).parentElement.append(list);
  }

  function render() {
    for (const box of boxes) {
      const { text, isError = false } = noteFor(box);
      const note = document.getElementById(`${box.id}-note`);
      if (note.textContent !== text) note.textContent = text;
      note.classList.toggle("error", isError);
    }
    renderList();
    if (!table) return;
    const isTaken = tablesOfGame().some((other) => other.table === Number(table.value));
    document.getElementById("table-note").textContent = isTaken ? "That table is in already." : "";
  }

  function bringPartner(box, player) {
    const [first, second, third] = box.closest("fieldset").querySelectorAll("input");
    if (box !== first || !second || third) return;
    if (second.value && second.value !== broughtPartners.get(second)) return;
    second.value = player.partner ?? "";
    broughtPartners.set(second, player.partner);
  }

  // Puts the full name in the box. Returns false if it could still be one of several.
  function complete(box, player = playerOf(box)) {
    if (!player) return matchesOf(box).length === 0;
    box.value = player.name;
    bringPartner(box, player);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }

  function moveHighlight(box, step) {
    const count = Math.min(matchesOf(box).length, MAX_OPTIONS);
    highlighted = Math.max(-1, Math.min(highlighted + step, count - 1));
    render();
  }

  function suggestTable() {
    let number = 1;
    while (tablesOfGame().some((other) => other.table === number)) number++;
    table.value = number;
  }

  function reset() {
    highlighted = -1;
    render();
  }

  for (const box of boxes) {
    box.removeAttribute("list");
    box.setAttribute("role", "combobox");
    box.setAttribute("aria-controls", list.id);
  }
  form.addEventListener("input", ({ target }) => {
    if (target === table) isTableTyped = true;
    if (target === game && !isTableTyped && !form.elements.corrects.value) suggestTable();
    reset();
  });
  form.addEventListener("focusin", reset);
  form.addEventListener("focusout", ({ target }) => {
    if (boxes.includes(target) && target.isConnected && document.hasFocus()) complete(target);
    list.hidden = true;
  });
  // Not a click, which would come after the box has lost the focus and the list has closed.
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const box = document.activeElement;
    complete(box, matchesOf(box)[[...list.children].indexOf(event.target)]);
  });
  render();

  return {
    has: (box) => boxes.includes(box),
    isBrought: (box) => Boolean(box.value) && box.value === broughtPartners.get(box),
    complete,
    moveHighlight,
  };
}
