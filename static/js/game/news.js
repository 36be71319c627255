// The one line on the Score tab that says what most needs saying, and the line about the connection.
import { trouble } from "./connection.js";
import { h } from "./draw.js";
import { draftPlaces, heldSaves } from "./ledger.js";
import { page } from "./page.js";
import { button } from "./parts.js";
import { ledger, standing } from "./phone.js";
import { goTo, said } from "./place.js";
import { receiptLine } from "./receipt.js";
import { unstored } from "./storage.js";

const leadTo = (round, words) => [h("p", h("b", words)), button("", () => goTo({ round }), "Show me")];

function reminder() {
  const [held] = heldSaves(ledger);
  if (held) return leadTo(held.round, `Round ${held.round} is not saved.`);
  const typing = draftPlaces(ledger).find(([round]) => round !== standing.round);
  return typing && leadTo(typing[0], `Round ${typing[0]} has typing that is not saved.`);
}

// `usual` is said when there is nothing else.
export function newsLine(usual) {
  const locked = page.locked && "The organiser has locked this game.";
  const news = (said && h("p", h("b", said))) || receiptLine();
  const words = locked || usual;
  const reminding = reminder();
  return [
    h(
      "div#said.news",
      { role: "status", class: !news && "quiet" },
      news || (!reminding && words && h("p", words)),
    ),
    reminding && h("div#reminder.news.bad", reminding),
  ];
}

export function connectionText() {
  const rounds = [...new Set(ledger.outbox.map((save) => save.round))];
  // Once the game is over, nobody has a reason to open it again.
  const isAtRisk = !standing.round && rounds.length > 0;
  if (!rounds.length || !(trouble || isAtRisk)) return trouble;
  let safety = isAtRisk ? "Send them within 7 days, or Safari erases them." : "";
  if (unstored.has("ledger")) safety = "Keep this page open.";
  return `${trouble} Not sent: round ${rounds.join(", ")}. ${safety}`;
}
