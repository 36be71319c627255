// Asks the server which topics answer a question. The topics themselves are already in the page.
import { call } from "./connection.js";
import { $, all, element, page } from "./page.js";
import { goTo } from "./panels.js";

let asking = 0;
let askTimer;

export function showTopic(id) {
  goTo("rules");
  $(id)?.setAttribute("open", "");
  $(id)?.scrollIntoView();
}

function answerCard({ topic, title, text }, index) {
  const details =
    $(`topic-${topic}`)?.cloneNode(true) ?? element("details", {}, element("summary", {}, title));
  const [lead] = text.split("\n");
  const same = all("p", details).find((line) => line.textContent === lead);
  details.firstElementChild.after(same ?? element("p", {}, lead));
  details.removeAttribute("id");
  details.open = !index;
  return details;
}

async function lookUp() {
  clearTimeout(askTimer);
  const question = $("question-text").value.trim();
  const turn = ++asking;
  if (!question) return $("answers").replaceChildren();
  const { body } = await call(`${page.urls.api}/lookup?q=${encodeURIComponent(question)}`);
  if (turn !== asking) return;
  const cards = body?.answers?.map(answerCard);
  const sorry = cards ? "Nothing here answers that." : "Search needs a connection.";
  const none = element("p", { className: "notice" }, `${sorry} Try the topics below.`);
  $("answers").replaceChildren(...(cards?.length ? cards : [none]));
}

export function startLookup() {
  $("lookup").oninput = () => {
    clearTimeout(askTimer);
    askTimer = setTimeout(lookUp, 500);
  };
  $("lookup").onsubmit = (event) => {
    event.preventDefault();
    lookUp();
  };
}
