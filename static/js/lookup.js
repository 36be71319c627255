// Answers a question as it is typed. With no connection, it filters the rulings in the page by word.
import { ask } from "./request.js";

const PAUSE = 350;
const WAIT_FOR_SERVER = 2000;
const MOST_MATCHES = 6;

let place;
let typed = ""; // outlives the markup, which the game page replaces as the game goes on
let latest = 0;
let pause;

const part = (selector) => place.querySelector(selector);

function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function wordsOf(text) {
  const spelt = text
    .toLowerCase()
    .replace(/\b3s?\b/g, "three")
    .replace(/\b2s\b/g, "two");
  return (spelt.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(ing|ed|s)$/, ""));
}

// A word counts for more in a ruling's question than in its answer, and for more the rarer it is.
function matches(question) {
  const rulings = [...place.querySelectorAll(".topic .ruling")].map((ruling) => ({
    ruling,
    heading: wordsOf(ruling.querySelector("h3").textContent),
    text: wordsOf([...ruling.querySelectorAll(".notice, .ruling-text")].map((p) => p.textContent).join(" ")),
    score: 0,
  }));
  for (const word of wordsOf(question).filter((word) => word.length > 1)) {
    const has = (words) => words.some((other) => (word.length > 2 ? other.startsWith(word) : other === word));
    const holders = rulings.filter(({ heading, text }) => has(heading) || has(text));
    const rarity = Math.log(rulings.length / holders.length);
    for (const holder of holders) holder.score += has(holder.heading) ? 2 * rarity : rarity;
  }
  return rulings
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_MATCHES)
    .map(({ ruling }) => ruling);
}

function fold(ruling) {
  const [heading, ...body] = ruling.cloneNode(true).children;
  return make("details", "ruling-fold", make("summary", "", heading.textContent), ...body);
}

function showMatches(question) {
  const folds = matches(question).map(fold);
  const found = folds.length ? "These questions have your words." : "No question has your words.";
  part(".lookup-answers").replaceChildren(make("p", "hint", `No connection. ${found}`), ...folds);
}

async function lookUp() {
  clearTimeout(pause);
  const question = typed.trim();
  const turn = ++latest;
  part(".lookup-common").hidden = Boolean(question);
  if (!question) return part(".lookup-answers").replaceChildren();

  // On weak Wi-Fi the words are matched here meanwhile.
  const slow = setTimeout(() => turn === latest && showMatches(question), WAIT_FOR_SERVER);
  const { status, body } = await ask(`${part("form").dataset.answers}?q=${encodeURIComponent(question)}`);
  clearTimeout(slow);
  if (turn !== latest) return;
  // A Wi-Fi sign-in page answers 200 too, but as a whole document.
  if (status === 200 && !/<html/i.test(body)) part(".lookup-answers").innerHTML = body;
  else showMatches(question);
}

function type(text) {
  typed = text;
  part("input").value = text;
  part("[type=reset]").hidden = !text;
}

export function showTopic(topicId) {
  const topic = document.getElementById(`topic-${topicId}`);
  if (!topic) return;
  topic.open = true;
  topic.scrollIntoView();
  topic.querySelector("summary").focus({ preventScroll: true });
}

// `section` holds templates/guide/lookup.html. Call this again whenever that is replaced.
export function startLookup(section) {
  place = section;
  const form = part("form");
  const box = part("input");
  part(".lookup-go").hidden = true;
  form.oninput = () => {
    typed = box.value;
    part("[type=reset]").hidden = !typed;
    clearTimeout(pause);
    pause = setTimeout(lookUp, typed ? PAUSE : 0);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    box.blur(); // puts the phone's keyboard away, which hides the answer
    lookUp();
  };
  form.onreset = (event) => {
    event.preventDefault();
    type("");
    box.focus();
    lookUp();
  };
  type(box.value || typed);
  if (typed !== box.defaultValue) lookUp();
}
