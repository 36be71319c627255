// Starts the clock and the button that copies the newsletter's paragraph, on a meeting's page and the board.
import { showClock } from "./clock.js";

function startClock() {
  const face = document.querySelector("[data-clock]");
  showClock(face, face && JSON.parse(face.dataset.clock));
}

// Copies the box that the button's data-copy names. Plain HTTP has no clipboard API.
function handleCopyClick({ target }) {
  const box = document.getElementById(target.dataset?.copy);
  if (!box) return;
  box.select();
  box.setSelectionRange(0, box.value.length);
  if (document.execCommand("copy")) target.textContent = "Copied";
}

document.addEventListener("redrawn", startClock);
document.addEventListener("click", handleCopyClick);
startClock();
