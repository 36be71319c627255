// Words the Score tab's message and reminder, and the line about the connection.

import { blockedSaves, listDrafts, unsentRoundsOf } from "../ledger/ledger.js";
import { ledger, scoreboard } from "../state/current-game.js";
import { page } from "../state/page-data.js";
import { flashMessage, navigate } from "../state/route.js";
import { failedWrites } from "../state/storage.js";
import { connectionError } from "../state/sync.js";
import { button } from "./components.js";
import { h } from "./dom.js";
import { receiptLine } from "./receipt.js";

const reminderOf = (round, text) => [h("p", h("b", text)), button("", () => navigate({ round }), "Show me")];

// Points to a blocked save, or to typing in a round other than the one being played.
function unsavedReminder() {
  const [blocked] = blockedSaves(ledger);
  if (blocked) return reminderOf(blocked.round, `Round ${blocked.round} is not saved.`);
  const draft = listDrafts(ledger).find(({ round }) => round !== scoreboard.round);
  if (draft) return reminderOf(draft.round, `Round ${draft.round} has typing that is not saved.`);
  return null;
}

// Describes the message that matters most, and any reminder. `fallback` is shown when there is neither.
export function messageLines(fallback) {
  const message = flashMessage ? h("p", h("b", flashMessage)) : receiptLine();
  const reminder = unsavedReminder();
  const quietText = page.locked ? "The organizer has locked this game." : fallback;
  const quietLine = quietText && !reminder ? h("p", quietText) : null;
  return [
    h("div#message.news", { role: "status", class: !message && "quiet" }, message ?? quietLine),
    reminder && h("div#reminder.news.bad", reminder),
  ];
}

// Returns what is wrong with the connection and which rounds wait for it, or "" when all is well.
export function connectionStatus() {
  const rounds = unsentRoundsOf(ledger);
  if (!rounds.length) return connectionError;
  // Once the game is over, nobody has a reason to open it again.
  const isOver = !scoreboard.round;
  if (!connectionError && !isOver) return "";
  let advice = "";
  if (failedWrites.has("ledger")) advice = "Keep this page open.";
  else if (isOver) advice = "Send them within 7 days, or Safari erases them.";
  return `${connectionError} Not sent: round ${rounds.join(", ")}. ${advice}`;
}
