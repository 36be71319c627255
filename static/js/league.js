// Conveniences for the organiser. Every page works without them.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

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
  const stops = all("input[inputmode], .primary", form);
  let latest = null;
  form.addEventListener("focusin", ({ target }) => {
    if (target.inputMode) latest = target;
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.inputMode) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + 1].focus();
  });
  // A phone's number pad has no minus key.
  form.querySelector("[data-minus]").addEventListener("click", () => {
    if (!latest) return;
    latest.value = /^[-−]/.test(latest.value) ? latest.value.slice(1) : `-${latest.value}`;
    latest.focus();
  });
}

function rememberPaper(form) {
  const choices = all("details input", form);
  const saved = localStorage.getItem("scorekeeper.paper")?.split(" ");
  if (saved) for (const choice of choices) choice.checked = saved.includes(choice.value);
  form.addEventListener("change", () => {
    const chosen = choices.filter((choice) => choice.checked).map((choice) => choice.value);
    localStorage.setItem("scorekeeper.paper", chosen.join(" "));
  });
}

for (const element of all("[data-needs-script]")) element.hidden = false;
all("[data-sign-in]").forEach(signIn);
all("[data-totals]").forEach(totals);
// Last, because a browser that forbids storage stops the script here.
all("form.print").forEach(rememberPaper);
