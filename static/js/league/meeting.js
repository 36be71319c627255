// Starts the clock on a meeting's page and the board.
import { showClock } from "./clock.js";

function startClock() {
  const face = document.querySelector("[data-clock]");
  showClock(face, face && JSON.parse(face.dataset.clock));
}

document.addEventListener("redrawn", startClock);
startClock();
