// Conveniences on a league's pages. Every page works without them.
import { ask } from "./request.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

// A browser may forbid storage, or have none left. Then nothing is remembered.
function recall(name) {
  try {
    return localStorage.getItem(`scorekeeper.${name}`);
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    if (value) localStorage.setItem(`scorekeeper.${name}`, value);
    else localStorage.removeItem(`scorekeeper.${name}`);
  } catch {}
}

function signIn(form) {
  const boxes = all("[name=present]", form);
  const today = form.querySelector("[data-today]");
  if (today && today.value === today.defaultValue) {
    // The server may be in another time zone, where it is tomorrow already.
    const now = new Date();
    today.value = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }
  const tell = () => {
    const typed = form.names.value.split(/[\n&]/).filter((name) => name.trim());
    const here =
      new Set(boxes.flatMap((box) => (box.checked ? box.value.split(" ") : []))).size + typed.length;
    const six = form.six.checked && here % 4 >= 2;
    const out = (here % 4) - (six ? 2 : 0);
    const tables = `: ${count(Math.floor(here / 4), "table")}${six ? ", one of six" : ""}`;
    const room = here < 4 ? "" : tables + (out ? `, ${out} sitting out` : "");
    form.querySelector("[data-head-count]").textContent = `${here} here${room}`;
  };
  for (const button of all("[data-tick]", form)) {
    button.addEventListener("click", () => {
      const { tick } = button.dataset;
      for (const box of boxes) box.checked = tick === "all" || (tick === "last" && "last" in box.dataset);
      tell();
    });
  }
  form.addEventListener("input", tell);
  tell();
}

function totals(form) {
  const boxes = all("input[inputmode]", form);
  const stops = [...boxes, form.querySelector(".primary")];
  keepTyping(form, boxes);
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
    const { status } = await ask(location.href, { method: "HEAD" });
    const reached = status > 0 && status < 500;
    form.querySelector("[data-offline]").hidden = reached;
    if (reached) form.submit();
  });
}

// What was typed comes back after a reload, for as long as its table's game has not changed.
function keepTyping(form, boxes) {
  const name = `league-totals.${form.dataset.totals}`;
  const boxKey = (box) => `${box.id}@${box.dataset.version}`;
  const before = JSON.parse(recall(name) ?? "{}");
  const typed = {};
  const store = () => keep(name, Object.keys(typed).length ? JSON.stringify(typed) : null);
  for (const box of boxes.filter((box) => boxKey(box) in before)) {
    typed[boxKey(box)] = before[boxKey(box)];
    if (box.value !== before[boxKey(box)]) form.querySelector("[data-restored]").hidden = false;
    box.value = before[boxKey(box)];
  }
  store();
  form.addEventListener("input", ({ target }) => {
    typed[boxKey(target)] = target.value;
    store();
  });
}

function findTable(form) {
  const name = `league-player.${form.dataset.findTable}`;
  const list = form.elements.player;
  list.addEventListener("change", () => keep(name, list.value));
  const known = [...list.options].some((option) => option.value === recall(name));
  if (known && !location.search) location.replace(`?${new URLSearchParams({ player: recall(name) })}`);
}

function rememberChoices(fold) {
  const name = fold.dataset.remember;
  const choices = all("input", fold);
  const saved = recall(name)?.split(" ");
  if (saved) for (const choice of choices) choice.checked = saved.includes(choice.value);
  fold.addEventListener("change", () => {
    const chosen = choices.filter((choice) => choice.checked).map((choice) => choice.value);
    keep(name, chosen.join(" "));
  });
}

for (const element of all("[data-needs-script]")) element.hidden = false;
all("[data-sign-in]").forEach(signIn);
all("[data-totals]").forEach(totals);
all("[data-find-table]").forEach(findTable);
all("[data-remember]").forEach(rememberChoices);
