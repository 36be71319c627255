// Makes the live board as large as will fit on the wall. live.js keeps it up to date.
const TURN = 10000;
const LARGEST = 40;
const SMALLEST = 16;
const NARROWEST = 14; // ems
const board = () => document.querySelector("main");
const onWall = matchMedia("(min-width: 60rem)");
const overflows = () => document.documentElement.scrollHeight > innerHeight;

// Makes a list's columns wide enough for its longest name. A line may still break between partners.
function fitColumns(list) {
  list.classList.add("measuring");
  const widths = [...list.children].map((item) => item.getBoundingClientRect().width);
  list.classList.remove("measuring");
  const em = Number.parseFloat(getComputedStyle(list).fontSize);
  list.style.setProperty("--column", `${Math.max(Math.max(...widths) / em + 0.3, NARROWEST)}em`);
}

function tooNarrow(list) {
  const em = Number.parseFloat(getComputedStyle(list).fontSize);
  return Number.parseFloat(list.style.getPropertyValue("--column")) * em > list.clientWidth;
}

function fit() {
  board().style.fontSize = "";
  if (!onWall.matches) return;
  const lists = [...board().querySelectorAll(".tables, .ladder")];
  // Small print has a least size, so a column is widest in ems when the type is smallest.
  board().style.fontSize = `${SMALLEST}px`;
  lists.forEach(fitColumns);
  for (let size = LARGEST; size >= SMALLEST; size--) {
    board().style.fontSize = `${size}px`;
    if (!overflows() && !lists.some(tooNarrow)) return;
  }
}

// What does not fit even in small type is shown a screen at a time.
function turnPage() {
  if (!onWall.matches) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo(0, atEnd ? 0 : scrollY + innerHeight * 0.85);
}

addEventListener("resize", fit);
document.addEventListener("redrawn", fit);
setInterval(turnPage, TURN);
fit();
