// Turns the taps on the pad into a sum, such as "600+85". `start` is the tile's text before them.
// A tap is a string, for a digit or a sign, or a number of points to add.

// Returns the sum's terms: text for what was typed, and a pile, { value, times }, for each value added.
function termsOf(start, taps) {
  // A first digit replaces a finished number, as on a calculator.
  const startsWithDigit = typeof taps[0] === "string" && /\d/.test(taps[0]);
  const isFinished = !/[-+]$/.test(start);
  const terms = [startsWithDigit && isFinished ? "" : start];
  for (const [index, tap] of taps.entries()) {
    const pile = terms.find((term) => term.value === tap);
    if (pile) pile.times++;
    else if (typeof tap === "number") terms.push({ value: tap, times: 1 });
    else if (typeof taps[index - 1] === "number") terms.push(tap);
    else terms[terms.length - 1] += tap;
  }
  return terms.filter(Boolean);
}

// Joins the terms with plus signs. Of several signs in a row, the last stands.
function joinTerms(start, taps, formatPile) {
  const parts = termsOf(start, taps).map((term) => (term.value ? formatPile(term) : term));
  return parts
    .join("+")
    .replace(/[-+]+([-+])/g, "$1")
    .replace(/^\+/, "");
}

// Returns the sum as the tile stores it: "600+85".
export const expressionText = (start, taps) => joinTerms(start, taps, ({ value, times }) => value * times);

// Returns the sum as a person would write it: "6 × 100 + 85".
export function expressionLabel(start, taps) {
  const formatPile = ({ value, times }) => (times > 1 ? `${times} × ${value}` : value);
  return joinTerms(start, taps, formatPile)
    .replace(/(.)([-+])/g, "$1 $2 ")
    .replace(/-/g, "−");
}
