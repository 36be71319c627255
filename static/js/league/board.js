// Makes the live board as large as will fit on the wall. live-updates.js keeps it up to date.
const PAGE_INTERVAL = 10000;
const LARGEST_FONT = 40;
const SMALLEST_FONT = 16;
const NARROWEST_COLUMN = 14; // ems
const board = () => document.querySelector("main");
const onWall = matchMedia("(min-width: 60rem)");
const overflows = () => document.documentElement.scrollHeight > innerHeight;

// Makes a list's columns wide enough for its longest name. A line may still break between partners.
function fitColumns(list) {
  list.classList.add("measuring");
  const widths = [...list.children].map((item) => item.getBoundingClientRect().width);
  list.classList.remove("measuring");
  const em = Number.parseFloat(getComputedStyle(list).fontSize);
  list.style.setProperty("--column", `${Math.max(Math.max(...widths) / em + 0.3, NARROWEST_COLUMN)}em`);
}

function isTooNarrow(list) {
  const em = Number.parseFloat(getComputedStyle(list).fontSize);
  return Number.parseFloat(list.style.getPropertyValue("--column")) * em > list.clientWidth;
}

// Sets the largest type at which the board needs no scrolling.
function fitBoard() {
  board().style.fontSize = "";
  if (!onWall.matches) return;
  const lists = [...board().querySelectorAll(".tables, .ladder")];
  // Small print has a least size, so a column is widest in ems when the type is smallest.
  board().style.fontSize = `${SMALLEST_FONT}px`;
  lists.forEach(fitColumns);
  for (let size = LARGEST_FONT; size >= SMALLEST_FONT; size--) {
    board().style.fontSize = `${size}px`;
    if (!overflows() && !lists.some(isTooNarrow)) return;
  }
}

// Scrolls on by a screen, for a board that does not fit even in small type.
function turnPage() {
  if (!onWall.matches) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo(0, atEnd ? 0 : scrollY + innerHeight * 0.85);
}

addEventListener("resize", fitBoard);
document.addEventListener("redrawn", fitBoard);
setInterval(turnPage, PAGE_INTERVAL);
fitBoard();
