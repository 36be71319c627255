// Starts the game page.
import { startChecker } from "./checker.js";
import { connect, trouble } from "./connection.js";
import { startCounter } from "./counter.js";
import { install } from "./install.js";
import { showTopic, startLookup } from "./lookup.js";
import { $, redraw } from "./page.js";
import { goTo, startPanels } from "./panels.js";
import { startReceipts } from "./receipt.js";
import { startRefusals } from "./refusal.js";
import { showRound, startForm } from "./round-form.js";
import { reveal, startSaving } from "./saving.js";
import { mention, startStanding } from "./standing.js";

// On plain HTTP, leaving with no connection would end on the browser's error page.
function holdIfOffline(event) {
  if (event.defaultPrevented || trouble !== "No connection.") return;
  event.preventDefault();
  mention("That needs a connection. Scoring still works.");
}

function follow(event) {
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const { view, round } = link.dataset;
  if (link.hash.startsWith("#topic-")) showTopic(link.hash.slice(1));
  else if (view) goTo(view);
  else if (round) {
    goTo("score");
    showRound(Number(round));
    scrollTo(0, 0);
  } else return holdIfOffline(event);
  event.preventDefault();
}

connect();
startStanding();
if ($("entry")) {
  startForm();
  startSaving();
  startReceipts();
  startRefusals();
  startCounter();
  $("attention").onclick = () => {
    goTo("score");
    reveal($("refusal"));
  };
}
startChecker();
startLookup();
startPanels();
addEventListener("click", follow);
addEventListener("submit", holdIfOffline);
document.body.classList.add("scripted");
redraw();
install();
