// Reads and formats numbers as people type them. The twin of scorekeeper/text/numbers.py.
const TERM = "(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,9})";
const SUM = new RegExp(`^ *(?:[+-] *)?${TERM}(?: *[+-] *${TERM})* *$`);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

// Returns the value of a number or a sum, such as "1,200 + 85", or null if the text is neither.
export function parseNumber(typed) {
  const text = typed.replace(/[−–]/g, "-").replace(/\u00a0/g, " ");
  if (text.length > 200 || !SUM.test(text)) return null;
  const terms = text.replace(/[ ,]/g, "").match(/[+-]?[0-9]+/g);
  return sum(terms.map(Number));
}

export const formatNumber = (number) => number.toLocaleString("en-US").replace("-", "−");
