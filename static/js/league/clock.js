// Counts down a game's clock by the server's time, so that every screen in the room agrees.
import { sendRequest } from "../common/request.js";

const MINUTE = 60_000;
const WARNING = 10 * MINUTE;

// The `face` and `clock` being shown, if any.
let current = null;
// How far the server is ahead of this device.
let serverOffset = 0; // milliseconds
let syncedAt = 0;

// Measures the server's offset, taking its answer to date from the middle of the request.
async function syncTime(address) {
  syncedAt = Date.now();
  const sentAt = syncedAt;
  const { body } = await sendRequest(address);
  if (body?.now) serverOffset = body.now - (sentAt + Date.now()) / 2;
  tick();
}

// Returns the clock's words in three parts. The board draws the middle one large.
function describeTimeLeft(left, isPaused) {
  const seconds = Math.ceil(left / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (isPaused) return ["Paused: ", time, " left"];
  if (!left) return ["", "Time is up", ""];
  return [left <= WARNING ? "Time is almost up: " : "", time, " left"];
}

function drawFace(face, [before, time, after]) {
  if (face.textContent === before + time + after) return;
  const figures = document.createElement("b");
  figures.textContent = time;
  face.replaceChildren(before, figures, after);
}

function tick() {
  if (!current) return;
  const { face, clock } = current;
  // Asked again each minute, and at once if this device's own time was put back.
  if (Math.abs(Date.now() - syncedAt) > MINUTE) syncTime(face.dataset.time);
  // A paused clock stands at the time that it was paused.
  const now = clock.paused ?? Date.now() + serverOffset;
  const left = Math.max(clock.ends - now, 0);
  drawFace(face, describeTimeLeft(left, clock.paused));
  face.classList.toggle("calm", left > WARNING);
}

// Counts `clock` down in the element `face`, whose data-time is the address of the server's time.
// With no clock, it hides the face.
export function showClock(face, clock) {
  current = face && clock ? { face, clock } : null;
  if (face) face.hidden = !clock;
  tick();
}

setInterval(tick, 250);
