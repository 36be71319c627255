// What the server put in the game page, and small ways to change it.
export const $ = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const page = JSON.parse($("page").textContent);
export const sheet = JSON.parse($("tables").textContent);
export const names = page.game.sides.map((side) => side.name);
export const namesOf = (sides) => sides.map((side) => names[side]).join(" and ");

// Children are nodes or plain text, never markup, so that names stay text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);
export const buttons = (...children) => element("p", { className: "buttons" }, ...children);
export const ruleLink = (topic) =>
  topic && element("a", { href: `${page.urls.rules}#topic-${topic}` }, "See the rule");

// Left alone when unchanged, so that a screen reader does not repeat it.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Redrawn only when `state` differs, so that a button never vanishes under a finger.
export function fill(target, state, draw) {
  const stamp = JSON.stringify(state);
  if (target.stamp === stamp) return;
  target.stamp = stamp;
  target.hidden = !state;
  target.replaceChildren(...(state ? draw().filter(Boolean) : []));
}

export const onChange = (draw) => document.addEventListener("redraw", draw);
export const redraw = () => document.dispatchEvent(new Event("redraw"));
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
