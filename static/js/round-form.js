// The entry form: shows one round's drafts, with live subtotals, and records each tap and key.
import { baseOf, draftOf, draftPlaces, followRecords, NOTE, readTexts, type, typed } from "./drafts.js";
import { readNumber, showNumber } from "./numbers.js";
import { game, records, standing } from "./outbox.js";
import { $, all, names, onChange, redraw, sheet, write } from "./page.js";
import { nth, score } from "./scoring.js";
import { mention } from "./standing.js";
import { keep, kept } from "./storage.js";
import { counts } from "./tally.js";

const form = $("entry");
let chosenRound = null;
let showErrors = false;
let followedRound = null;
// The books that going out filled in, by round and side, so that a slip can be taken back.
const filledIn = new Map();

export let shownRound = null;

export const inputOf = (side, key) => $(`s${side}-${key}`);
export const placeOf = (input) => [Number(input.id[1]), input.id.slice(3)];
export const mySides = () => [...names.keys()].filter((side) => [null, side].includes(kept("side")));

// With null, the form follows the game again.
export function showRound(round, withErrors = false) {
  chosenRound = round;
  followedRound = null;
  showErrors = withErrors;
  redraw();
}

export function setText(input, text) {
  const [side, key] = placeOf(input);
  type(shownRound, side, { [key]: text });
  redraw();
  form.dispatchEvent(new CustomEvent("typed", { detail: shownRound }));
}

function drawSide(side, round) {
  const texts = typed(round, side);
  const { entry, errors } = readTexts(texts);
  for (const key of [...sheet.rows.map((row) => row.key), NOTE]) {
    const input = inputOf(side, key);
    if (input.type === "checkbox") input.checked = Boolean(texts[key]);
    else if (input.value !== texts[key]) input.value = texts[key];
    // "120+" is only unfinished while it is being typed.
    const error = (showErrors || input !== document.activeElement) && errors.get(key);
    input.setAttribute("aria-invalid", Boolean(error));
    write($(`${input.id}-error`), error || "");
    // A long sum outgrows its box.
    const result = input.parentNode.querySelector("[data-count] b");
    if (result) write(result, /.[-+]/.test(texts[key]) && entry[key] ? `${showNumber(entry[key])} ` : "");
  }
  const unfinished = Object.entries(texts).map(([key, text]) => [key, text.replace(/[-+−] *$/, "")]);
  const live = errors.size ? readTexts(Object.fromEntries(unfinished)) : { entry, errors };
  const points = score(sheet, round, live.entry);
  const subtotal = $(`subtotal-${side}`);
  write(subtotal, live.errors.size ? "?" : showNumber(points));
  subtotal.classList.toggle("minus", points < 0);
  const saved = counts(records(false)(round, side));
  write($(`saved-${side}`), saved ? (draftOf(round, side) ? "changed" : "saved") : "");
  for (const cell of all(`[data-side="${side}"]`, form)) cell.hidden = !mySides().includes(side);
  if ("total" in entry) $("paper").open = true;
  return texts.adjustment || texts[NOTE];
}

function takesEntries(now, round) {
  if (game.final_totals || round > sheet.last_round) return false;
  if (game.ended_early) return now.complete(round);
  const recordAt = records(true);
  const entered = (number) => names.some((_, side) => recordAt(number, side).entry);
  return entered(round) || (now.round && (round === now.round || entered(round - 1)));
}

// Another phone finishing the round must not take the form away from someone typing in it.
function roundToShow(now) {
  const typing = draftPlaces()
    .filter(([round, side]) => mySides().includes(side) && takesEntries(now, round))
    .map(([round]) => round);
  if (chosenRound || !typing.length) return chosenRound ?? now.round;
  return typing.includes(shownRound) ? shownRound : Math.min(...typing);
}

function drawRounds(now) {
  const links = all("#rounds a");
  for (const link of links) {
    const round = Number(link.dataset.round);
    link.hidden = !takesEntries(now, round);
    link.setAttribute("aria-current", round === shownRound);
  }
  $("rounds").hidden = links.every((link) => link.hidden || Number(link.dataset.round) === shownRound);
}

function drawForm() {
  followRecords();
  const now = standing();
  const round = roundToShow(now);
  if (followedRound && round > followedRound)
    setTimeout(mention, 0, `Round ${followedRound} was finished on another phone.`);
  followedRound = round === now.round ? round : null;
  shownRound = round;
  for (const id of ["entry", "extras", "whose"]) $(id).hidden = !round;
  drawRounds(now);
  const title =
    round && round !== now.round ? `${now.complete(round) ? "Correcting round" : "Round"} ${round}` : "";
  write($("elsewhere"), title);
  if (!round) return;
  $("other-round").hidden = round === now.round;
  write($("other-round-title"), title);
  write($("save"), `Save round ${round}`);
  $("note").hidden = now.complete(round);
  $("clear").hidden = !mySides().some((side) => records(false)(round, side).entry);
  for (const row of sheet.rows.filter((it) => it.worth)) write($(`worth-${row.key}`), nth(row.worth, round));
  const noted = names.map((_, side) => drawSide(side, round));
  $("notes").hidden = !noted.some(Boolean);
  $("my-side").value = kept("side") ?? "";
}

function setOut(side, key, isOut) {
  const texts = typed(shownRound, side);
  if (Boolean(texts[key]) === isOut) return;
  const needed = sheet.rows.filter((row) => row.to_go_out && nth(row.to_go_out, shownRound));
  const place = `${shownRound}.${side}`;
  // Books that were saved have been counted, whoever went out.
  if (baseOf(shownRound, side).entry?.[key]) filledIn.delete(place);
  const books = isOut
    ? needed.filter((row) => !texts[row.key]).map((row) => [row.key, String(nth(row.to_go_out, shownRound))])
    : (filledIn.get(place) ?? [])
        .filter(([book, count]) => texts[book] === count)
        .map(([book]) => [book, ""]);
  filledIn.set(place, isOut ? books : []);
  type(shownRound, side, { ...Object.fromEntries(books), [key]: isOut ? "1" : "" });
}

function onInput({ target }) {
  if (target.type !== "checkbox") return setText(target, target.value);
  const [side, key] = placeOf(target);
  for (const other of mySides()) setOut(other, key, other === side && target.checked);
  redraw();
}

function onKey(key) {
  const input = key.parentNode.querySelector("input");
  if (key.dataset.step) {
    const count = input.value.trim() ? readNumber(input.value) : 0;
    if (count === null) return input.focus();
    return setText(input, String(Math.max(0, count + Number(key.dataset.step)) || ""));
  }
  const text = input.value.trim();
  const flipped = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
  setText(input, key.dataset.sign === "-" ? flipped : text.replace(/([^+])$/, "$1+"));
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

export function startForm() {
  chosenRound = Number(new URLSearchParams(location.search).get("round")) && Number(form.dataset.round);
  chosenRound ||= null;
  // On slow Wi-Fi, typing can start before this script arrives.
  for (const input of all(".cell input", form)) {
    const isBox = input.type === "checkbox";
    if (isBox ? input.checked === input.defaultChecked : input.value === input.defaultValue) continue;
    const [side, key] = placeOf(input);
    type(Number(form.dataset.round), side, { [key]: isBox && !input.checked ? "" : input.value });
  }
  onChange(drawForm);
  form.addEventListener("input", onInput);
  form.addEventListener("click", ({ target }) => target.matches("[data-step], [data-sign]") && onKey(target));
  // Keeps the number pad up.
  form.addEventListener("mousedown", (event) => event.target.dataset.sign && event.preventDefault());
  // Enter moves on; it must not save half a round.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    const stops = all("input, #save", form).filter((stop) => stop.offsetParent);
    stops[stops.indexOf(event.target) + 1].focus();
  });
  $("my-side").onchange = ({ target }) => {
    keep("side", target.value ? Number(target.value) : null);
    redraw();
  };
}
