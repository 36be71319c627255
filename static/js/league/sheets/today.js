// Suggests the organizer's own date. The server may be in another time zone, where it is tomorrow already.
const box = document.querySelector("[data-today]");
if (box && box.value === box.defaultValue) {
  const now = new Date();
  box.value = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
