// The top of the page: round, minimum, totals and the winner. And the line that says what is not yet sent.
import { trouble } from "./connection.js";
import { showNumber } from "./numbers.js";
import { game, outbox, refused, standing } from "./outbox.js";
import { $, all, namesOf, onChange, page, redraw, sheet, write } from "./page.js";
import { unstored } from "./storage.js";

let passing = "";
let passingTimer;

// A few words that go away by themselves and move nothing on the page.
export function mention(text) {
  passing = text;
  clearTimeout(passingTimer);
  if (text) passingTimer = setTimeout(() => mention(""), 4000);
  redraw();
}

export const winnerText = (winners) => `${winners.length > 1 ? "Shared win" : "Winner"}: ${namesOf(winners)}`;

function placeText({ round, totals, leaders }, side) {
  if (!leaders.includes(side) || (round && !totals.some(Boolean))) return "";
  if (leaders.length > 1) return round ? "tied" : "shared win";
  const gap = totals[side] - Math.max(...totals.filter((_, other) => other !== side));
  return `${round ? "ahead" : "won"} by ${showNumber(gap)}`;
}

function drawStanding() {
  const now = standing();
  const { round, minimums } = now;
  const differ = new Set(minimums).size > 1;
  const length = sheet.rounds ? ` of ${sheet.rounds}` : "";
  const dealer = round && page.dealers[(round - 1) % page.dealers.length];
  write($("round"), round ? `Round ${round}${length}` : game.ended_early ? "Ended early" : "Game over");
  write($("minimum"), round ? `Meld ${differ ? minimums.join(" / ") : minimums[0]}` : "");
  write($("needed"), round ? `To go out: ${sheet.books_needed[round - 1]}` : "");
  write($("dealer"), dealer ? `Dealer: ${dealer}` : "");
  all(".totals li").forEach((item, side) => {
    const [total, place] = all("b, small", item);
    write(total, showNumber(now.totals[side]));
    total.classList.toggle("minus", now.totals[side] < 0);
    write(place, [placeText(now, side), differ && `meld ${minimums[side]}`].filter(Boolean).join(", "));
  });
  $("result").hidden = Boolean(round);
  write($("winner"), winnerText(now.leaders));
  $("deal").hidden = round !== 1;
}

function drawStatus() {
  const rounds = [...new Set(outbox().map((save) => save.round))];
  const safety = unstored.has("outbox") ? "Keep this page open." : "Safe on this phone.";
  const waiting = rounds.length && `Not yet sent: round ${rounds.join(", ")}. ${safety}`;
  const lost = trouble && `${trouble} ${waiting || ""}`;
  write($("status"), passing || lost || "");
  $("attention").hidden = !refused();
  write($("unsent"), waiting ? `${waiting} The sheet shows only what the server has.` : "");
}

export function startStanding() {
  onChange(drawStanding);
  onChange(drawStatus);
}
