// The clock and the newsletter's paragraph, on a meeting's page and the board.
import { showClock } from "./clock.js";

function startClock() {
  const face = document.querySelector("[data-clock]");
  showClock(face, face && JSON.parse(face.dataset.clock));
}

// Plain HTTP has no clipboard API.
function copy({ target }) {
  const box = document.getElementById(target.dataset?.copy);
  if (!box) return;
  box.select();
  box.setSelectionRange(0, box.value.length);
  if (document.execCommand("copy")) target.textContent = "Copied";
}

document.addEventListener("redrawn", startClock);
document.addEventListener("click", copy);
startClock();
