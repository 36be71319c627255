// Shows the live board a page at a time on a wall. On a smaller screen it scrolls, as the server drew it.
import { paginate } from "./board-layout.js";

const PAGE_INTERVAL = 10_000;
const STEP_BY_KEY = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
const STEP_BY_BUTTON = { "previous-page": -1, "next-page": 1 };
const onWall = matchMedia("(min-width: 60rem) and (min-height: 30rem)");
const resizeObserver = new ResizeObserver(layOut);
const find = (selector) => document.querySelector(selector);

// The sections as the server drew them.
let originals = [];
// Each has its `section`, its `index` within that section, and the `parts` to show.
let pages = [];
let current = 0;
let isPaused = false;
let timer;

function showPage() {
  const shown = pages[current];
  for (const page of pages) {
    page.section.hidden = page.section !== shown.section;
    for (const part of page.parts) part.hidden = page !== shown;
  }
  for (const button of document.querySelectorAll(".pager button")) button.hidden = pages.length < 2;
  find("#pause-pages").setAttribute("aria-pressed", isPaused);
  find("#page-number").textContent = `Page ${current + 1} of ${pages.length}`;
}

function restartTimer() {
  clearTimeout(timer);
  if (!isPaused) timer = setTimeout(() => turnPage(1), PAGE_INTERVAL);
}

function turnPage(step) {
  restartTimer();
  if (!pages.length) return;
  current = (current + step + pages.length) % pages.length;
  showPage();
}

// Returns the new position of the page that was showing.
// A new game, or the winners, come first and are shown at once: the room is waiting for them.
function findPlace(oldPages) {
  const shown = oldPages[current];
  if (!shown || !pages.length) return 0;
  if (pages[0].section.id !== oldPages[0].section.id && !isPaused) {
    restartTimer();
    return 0;
  }
  const upToShown = pages.filter((page) => page.section.id === shown.section.id && page.index <= shown.index);
  return Math.max(pages.indexOf(upToShown.pop()), 0);
}

function layOut() {
  const oldPages = pages;
  const sections = originals.map((section) => section.cloneNode(true));
  pages = [];
  for (const section of onWall.matches ? sections : []) {
    find(".subjects").replaceChildren(section);
    for (const [index, parts] of paginate(section).entries()) pages.push({ section, index, parts });
  }
  find(".subjects").replaceChildren(...sections);
  current = findPlace(oldPages);
  showPage();
}

// On a wall the observer lays the board out: before it is next painted, and whenever its room changes.
function fitScreen() {
  resizeObserver.disconnect();
  find(".board").classList.toggle("paged", onWall.matches);
  find(".pager").hidden = !onWall.matches;
  if (onWall.matches) resizeObserver.observe(find(".subjects"));
  else if (pages.length) layOut();
}

function start() {
  originals = [...find(".subjects").children];
  fitScreen();
  showPage();
}

function handleClick({ target }) {
  if (target.id in STEP_BY_BUTTON) turnPage(STEP_BY_BUTTON[target.id]);
  if (target.id !== "pause-pages") return;
  isPaused = !isPaused;
  restartTimer();
  showPage();
}

function handleKey({ key, altKey, metaKey }) {
  if (key in STEP_BY_KEY && !altKey && !metaKey) turnPage(STEP_BY_KEY[key]);
}

onWall.addEventListener("change", fitScreen);
document.addEventListener("redrawn", start);
document.addEventListener("click", handleClick);
document.addEventListener("keydown", handleKey);
start();
restartTimer();
