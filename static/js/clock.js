// Counts down a game's clock by the server's time, so that every screen in the room agrees.
import { ask } from "./request.js";

const MINUTE = 60_000;
const WARNING = 10 * MINUTE;

let shown = null;
// How far the server is ahead of this device.
let ahead = 0;
let askedAt = 0;

async function askTime(address) {
  askedAt = Date.now();
  const sent = askedAt;
  const { body } = await ask(address);
  if (body?.now) ahead = body.now - (sent + Date.now()) / 2;
  tick();
}

function inWords(left, isPaused) {
  const seconds = Math.ceil(left / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
  if (isPaused) return `Paused: ${time}`;
  if (!left) return "Time is up";
  return left <= WARNING ? `Nearly time: ${time}` : time;
}

function tick() {
  if (!shown) return;
  const { face, clock } = shown;
  // Asked again each minute, and at once if this device's own time was put back.
  if (Math.abs(Date.now() - askedAt) > MINUTE) askTime(face.dataset.time);
  const left = Math.max(clock.ends - (clock.paused ?? Date.now() + ahead), 0);
  const words = inWords(left, clock.paused);
  if (face.textContent !== words) face.textContent = words;
  face.classList.toggle("calm", left > WARNING);
}

// `face` is the element to write in, with the address of the server's time as its data-time.
export function showClock(face, clock) {
  shown = face && clock && { face, clock };
  if (face) face.hidden = !clock;
  tick();
}

setInterval(tick, 250);
