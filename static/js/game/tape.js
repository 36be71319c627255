// What a run of taps on the pad makes of a tile's text. A tap is a digit, a sign, or points to add.

// Typed parts as text, and each value that was added with how often.
function termsOf(start, taps) {
  // A first digit replaces a finished number, as on a calculator.
  const replaces = typeof taps[0] === "string" && /\d/.test(taps[0]) && !/[-+]$/.test(start);
  const terms = [replaces ? "" : start];
  for (const [index, tap] of taps.entries()) {
    const pile = terms.find((term) => term.value === tap);
    if (pile) pile.times++;
    else if (typeof tap === "number") terms.push({ value: tap, times: 1 });
    else if (typeof taps[index - 1] === "number") terms.push(tap);
    else terms[terms.length - 1] += tap;
  }
  return terms.filter(Boolean);
}

function joinTerms(start, taps, writePile) {
  const parts = termsOf(start, taps).map((term) => (term.value ? writePile(term) : term));
  return parts
    .join("+")
    .replace(/[-+]+([-+])/g, "$1")
    .replace(/^\+/, "");
}

export const tapeText = (start, taps) => joinTerms(start, taps, ({ value, times }) => value * times);

// As a person would write it: "6 × 100 + 85".
export const tapeWords = (start, taps) =>
  joinTerms(start, taps, ({ value, times }) => (times > 1 ? `${times} × ${value}` : value))
    .replace(/(.)([-+])/g, "$1 $2 ")
    .replace(/-/g, "−");
