// Answers a question as it is typed. With no connection, it filters the rulings in the page by word.
import { sendRequest } from "../common/request.js";

const DEBOUNCE = 350;
const WAIT_FOR_SERVER = 2000;
const MOST_MATCHES = 6;

let container;
let query = ""; // outlives the markup, which the game page replaces as the game goes on
let latestSearch = 0;
let debounceTimer;

const find = (selector) => container.querySelector(selector);

function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// Splits a text into lower-case words without their endings, so that "3s" matches "three".
function wordsOf(text) {
  const normalized = text
    .toLowerCase()
    .replace(/\b3s?\b/g, "three")
    .replace(/\b2s\b/g, "two");
  return (normalized.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(ing|ed|s)$/, ""));
}

// Returns the page's rulings that best match the question.
// A word counts for more in a ruling's question than in its answer, and for more the rarer it is.
function matchingRulings(question) {
  const candidates = [...container.querySelectorAll(".topic .ruling")].map((ruling) => {
    const paragraphs = [...ruling.querySelectorAll(".notice, .ruling-text")];
    const text = wordsOf(paragraphs.map((paragraph) => paragraph.textContent).join(" "));
    return { ruling, heading: wordsOf(ruling.querySelector("h3").textContent), text, score: 0 };
  });
  for (const word of wordsOf(question)) {
    if (word.length < 2) continue;
    const isIn = (words) =>
      words.some((other) => (word.length > 2 ? other.startsWith(word) : other === word));
    const matches = candidates.filter(({ heading, text }) => isIn(heading) || isIn(text));
    const rarity = Math.log(candidates.length / matches.length);
    for (const match of matches) match.score += isIn(match.heading) ? 2 * rarity : rarity;
  }
  return candidates
    .filter(({ score }) => score > 0)
    .sort((first, second) => second.score - first.score)
    .slice(0, MOST_MATCHES)
    .map(({ ruling }) => ruling);
}

function foldedRuling(ruling) {
  const copy = ruling.cloneNode(true);
  // Its Yes or No is to its own question, and not to the one that was typed.
  copy.querySelector(".ruling-text b")?.remove();
  const [heading, ...body] = copy.children;
  return createElement("details", "ruling-fold", createElement("summary", "", heading.textContent), ...body);
}

function showMatches(question) {
  const folds = matchingRulings(question).map(foldedRuling);
  const summary = folds.length ? "These may help." : "No question has your words.";
  find(".lookup-answers").replaceChildren(createElement("p", "hint", `No connection. ${summary}`), ...folds);
}

async function lookUp() {
  clearTimeout(debounceTimer);
  const question = query.trim();
  const search = ++latestSearch;
  find(".lookup-common").hidden = Boolean(question);
  if (!question) return find(".lookup-answers").replaceChildren();

  // On weak Wi-Fi the words are matched here meanwhile.
  const fallbackTimer = setTimeout(() => {
    if (search === latestSearch) showMatches(question);
  }, WAIT_FOR_SERVER);
  const { status, body } = await sendRequest(
    `${find("form").dataset.answers}?q=${encodeURIComponent(question)}`,
  );
  clearTimeout(fallbackTimer);
  if (search !== latestSearch) return;
  // A Wi-Fi sign-in page answers 200 too, but as a whole document.
  if (status === 200 && !/<html/i.test(body)) find(".lookup-answers").innerHTML = body;
  else showMatches(question);
}

function setQuery(text) {
  query = text;
  find("input").value = text;
  find("[type=reset]").hidden = !text;
}

export function showTopic(topicId) {
  const topic = document.getElementById(`topic-${topicId}`);
  if (!topic) return;
  topic.open = true;
  topic.scrollIntoView();
  topic.querySelector("summary").focus({ preventScroll: true });
}

// Starts the search box in `section`, which holds templates/guide/lookup.html.
// Call it again whenever that is replaced.
export function startLookup(section) {
  container = section;
  const form = find("form");
  const box = find("input");
  find(".lookup-go").hidden = true;
  form.oninput = () => {
    query = box.value;
    find("[type=reset]").hidden = !query;
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(lookUp, query ? DEBOUNCE : 0);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    box.blur(); // puts the phone's keyboard away, which hides the answer
    lookUp();
  };
  form.onreset = (event) => {
    event.preventDefault();
    setQuery("");
    box.focus();
    lookUp();
  };
  setQuery(box.value || query);
  if (query !== box.defaultValue) lookUp();
}
