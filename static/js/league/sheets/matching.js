// Finds the players whom the start of a name may mean. scorekeeper/league/name_matching.py is its twin.
const bareLetters = new Intl.Collator("en", { sensitivity: "base" });

export function nameKey(name) {
  return name
    .normalize("NFKC")
    .replaceAll("’", "'")
    .toUpperCase()
    .toLowerCase()
    .trim()
    .split(/\s+/)
    .join(" ");
}

function wordsOf(name) {
  const unpunctuated = nameKey(name).replace(/['.]/g, "");
  return unpunctuated.match(/[^\s,()-]+/g) ?? [];
}

// Every length is tried, because one letter may be typed as two: æ as ae.
function startsWith(word, start) {
  for (let length = 1; length <= word.length; length++) {
    if (bareLetters.compare(word.slice(0, length), start) === 0) return true;
  }
  return false;
}

// Whether each typed word starts a word of its own. The longest choose first, as they fit fewest.
function startsWords(typed, words) {
  for (const start of [...typed].sort((one, other) => other.length - one.length)) {
    const index = words.findIndex((word) => startsWith(word, start));
    if (index < 0) return false;
    words.splice(index, 1);
  }
  return true;
}

// Whether the text reads as a whole name that is not the player's: Carol Weber, beside Carolyn Weber.
export function mayBeNamesake(player, text) {
  const typed = wordsOf(text);
  if (nameKey(player.name) === nameKey(text)) return false;
  if (typed.length < 2 || typed.some((word) => word.length < 2)) return false;
  return bareLetters.compare(typed.pop(), wordsOf(player.name).pop()) === 0;
}

// Returns whoever has this very name, or else everyone who has a word starting with each typed word.
// Those who no longer play are returned only if nobody else matches.
export function playersMatching(players, text) {
  const named = players.find((player) => nameKey(player.name) === nameKey(text));
  if (named) return [named];
  const typed = wordsOf(text);
  if (!typed.length) return [];
  const matches = players.filter((player) => startsWords(typed, wordsOf(player.name)));
  const active = matches.filter((player) => !player.isRetired);
  return active.length ? active : matches;
}
