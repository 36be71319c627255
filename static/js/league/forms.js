// Adds conveniences to the forms on a league's pages. Every page works without them.
import { sendRequest } from "../common/request.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pluralize = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

// A browser may forbid storage, or have none left. Then nothing is remembered.
export function readSetting(name) {
  try {
    return localStorage.getItem(`scorekeeper.${name}`);
  } catch {
    return null;
  }
}

export function writeSetting(name, value) {
  try {
    if (value) localStorage.setItem(`scorekeeper.${name}`, value);
    else localStorage.removeItem(`scorekeeper.${name}`);
  } catch {}
}

// Says how many are present and how they would be seated: "14 here: 3 tables, 2 sitting out".
function headCountText(present, spare) {
  if (present < 4) return `${present} here`;
  const sittingOut = (present % 4) - ({ three: 3, six: 2 }[spare] ?? 0);
  const parts = [pluralize(Math.floor(present / 4) + (spare === "three" ? 1 : 0), "table")];
  if (spare) parts.push(`one of ${spare}`);
  if (sittingOut) parts.push(`${sittingOut} sitting out`);
  return `${present} here: ${parts.join(", ")}`;
}

// Offers a table of three or six only while the head count allows one. Returns which is chosen, if either.
function offerSpareChoices(form, present) {
  const leftOver = present < 4 ? 0 : present % 4;
  const applies = { three: leftOver === 3, six: leftOver >= 2 };
  let chosen;
  for (const offer of all("[data-spare]", form)) {
    const box = form[offer.dataset.spare];
    box.disabled = !applies[box.name];
    offer.hidden = box.disabled;
    if (chosen) box.checked = false;
    else if (box.checked && !box.disabled) chosen = box.name;
  }
  return chosen;
}

// The server may be in another time zone, where it is tomorrow already.
function suggestToday(box) {
  if (box.value !== box.defaultValue) return;
  const now = new Date();
  box.value = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// Gives the sign-in form a running head count, and buttons that check many names at once.
function setUpSignIn(form) {
  const boxes = all("[name=present]", form);
  const renderHeadCount = () => {
    const typedNames = form.names.value.split(/[\n&]/).filter((name) => name.trim());
    // A fixed pair's box has both players' ids.
    const checkedIds = boxes.filter((box) => box.checked).flatMap((box) => box.value.split(" "));
    const present = new Set(checkedIds).size + typedNames.length;
    const spare = offerSpareChoices(form, present);
    // Where the seats are kept, the next page says who sits out.
    const text = form.six ? headCountText(present, spare) : `${present} here`;
    form.querySelector("[data-head-count]").textContent = text;
  };
  for (const button of all("[data-tick]", form)) {
    button.addEventListener("click", () => {
      const which = button.dataset.tick;
      for (const box of boxes) box.checked = which === "all" || (which === "last" && "last" in box.dataset);
      renderHeadCount();
    });
  }
  form.addEventListener("input", ({ target }) => {
    if (target === form.six && form.three) form.three.checked = false;
    renderHeadCount();
  });
  renderHeadCount();
}

// Makes the form of final totals quick to type in, and safe from a reload or a dropped connection.
function setUpTotals(form) {
  const boxes = all("input[inputmode]", form);
  const stops = [...boxes, form.querySelector(".primary")];
  rememberTyping(form, boxes);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !boxes.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + 1].focus();
  });
  // A phone's number pad has no minus key.
  for (const button of all("[data-minus]", form)) {
    button.addEventListener("click", () => {
      const box = document.getElementById(button.dataset.minus);
      box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `-${box.value}`;
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    });
  }
  // Sent with no connection, the form would give way to the browser's error page.
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { status } = await sendRequest(location.href, { method: "HEAD" });
    const reached = status > 0 && status < 500;
    form.querySelector("[data-offline]").hidden = reached;
    if (reached) form.submit();
  });
}

// Brings back what was typed after a reload, for as long as its table's game has not changed.
function rememberTyping(form, boxes) {
  const name = `league-totals.${form.dataset.totals}`;
  const boxKey = (box) => `${box.id}@${box.dataset.version}`;
  const stored = JSON.parse(readSetting(name) ?? "{}");
  const typed = {};
  const save = () => writeSetting(name, Object.keys(typed).length ? JSON.stringify(typed) : null);
  for (const box of boxes) {
    const text = stored[boxKey(box)];
    if (text === undefined) continue;
    typed[boxKey(box)] = text;
    if (box.value !== text) form.querySelector("[data-restored]").hidden = false;
    box.value = text;
  }
  save();
  form.addEventListener("input", ({ target }) => {
    typed[boxKey(target)] = target.value;
    save();
  });
}

// Remembers which player this phone's owner is, and opens the page at their table.
function setUpFindTable(form) {
  const name = `league-player.${form.dataset.findTable}`;
  const list = form.elements.player;
  list.addEventListener("change", () => writeSetting(name, list.value));
  const player = readSetting(name);
  const isListed = [...list.options].some((option) => option.value === player);
  if (isListed && !location.search) location.replace(`?${new URLSearchParams({ player })}`);
}

function rememberChoices(fold) {
  const name = fold.dataset.remember;
  const choices = all("input", fold);
  const saved = readSetting(name)?.split(" ");
  for (const choice of saved ? choices : []) {
    const isSaved = saved.includes(choice.value);
    if (isSaved || choice.type === "checkbox") choice.checked = isSaved;
  }
  // The paper that the page came with follows the browser's region, and is not a choice.
  const isChosen = (choice) => choice.checked && !(choice.name === "paper" && choice.defaultChecked);
  fold.addEventListener("change", () => {
    const chosen = choices.filter(isChosen).map((choice) => choice.value);
    writeSetting(name, chosen.join(" "));
  });
}

for (const element of all("[data-needs-script]")) element.hidden = false;
all("[data-today]").forEach(suggestToday);
all("[data-sign-in]").forEach(setUpSignIn);
all("[data-totals]").forEach(setUpTotals);
all("[data-find-table]").forEach(setUpFindTable);
all("[data-remember]").forEach(rememberChoices);
