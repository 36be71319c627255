// Keeps the live board up to date, and as large as will fit on the wall.
const POLL = 2_000;
const TURN = 10_000;
const board = () => document.querySelector("main");
const onWall = matchMedia("(min-width: 60rem)");
const overflows = () => document.documentElement.scrollHeight > innerHeight;

function fit() {
  board().style.fontSize = "";
  if (!onWall.matches) return;
  for (let size = 40; size >= 16; size--) {
    board().style.fontSize = `${size}px`;
    if (!overflows()) return;
  }
}

// What does not fit even in small type is shown a screen at a time.
function turnPage() {
  if (!onWall.matches) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo(0, atEnd ? 0 : scrollY + innerHeight * 0.85);
}

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "If-None-Match": `"${board().dataset.stamp}"` },
    signal: AbortSignal.timeout(10_000),
  });
  if (response.status === 304) return;
  if (response.status === 404) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const place = scrollY;
  board().replaceWith(page.querySelector("main"));
  fit();
  scrollTo(0, place);
}

async function poll() {
  if (!document.hidden) {
    const reached = await refresh().then(
      () => true,
      () => false,
    );
    board().querySelector("[data-offline]").hidden = reached;
  }
  setTimeout(poll, POLL);
}

addEventListener("resize", fit);
setInterval(turnPage, TURN);
fit();
poll();
