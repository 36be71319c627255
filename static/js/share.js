// A result to show round, as text and as a picture. Plain HTTP has no share sheet and no clipboard API.
// The game page loads this later, and lends it what it draws with.
import "./game-extras.js";

let shared = null;

function resultText({ verdict, margin, date, finishers }) {
  const lines = finishers.map(({ name, total }) => `${name}: ${total}`);
  return [`Hand and Foot, ${date}`, `${verdict}. ${margin}.`, ...lines].join("\n");
}

function resultPicture({ verdict, margin, date, finishers }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 1080,
    height: 380 + 120 * finishers.length,
  });
  const pen = canvas.getContext("2d");
  const write = (words, x, y, font, colour, align, room = 980) => {
    Object.assign(pen, { font, fillStyle: colour, textAlign: align }).fillText(words, x, y, room);
  };
  const fill = (colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);
  fill("#17553b", 0, 0, canvas.width, canvas.height);
  write(margin, 540, 90, "42px sans-serif", "#f2cb6b", "center");
  write(verdict, 540, 190, "bold 80px Georgia, serif", "#fbf6e8", "center");
  for (const [index, { name, total, hasWon }] of finishers.entries()) {
    const top = 250 + 120 * index;
    const ink = hasWon ? "#201d17" : "#fbf6e8";
    fill(hasWon ? "#fffdf7" : "#0e3a28", 50, top, 980, 104);
    write(name, 80, top + 68, "46px sans-serif", ink, "left", 640);
    write(total, 1000, top + 72, "bold 60px sans-serif", ink, "right", 260);
  }
  write(`Hand and Foot · ${date}`, 540, canvas.height - 55, "36px sans-serif", "#c5dfcd", "center");
  return canvas;
}

function prepareShare(result, redraw) {
  const canvas = resultPicture(result);
  const made = { text: resultText(result), picture: canvas.toDataURL() };
  // Made ahead, because a share sheet opens only straight after a tap.
  canvas.toBlob((blob) => {
    made.files = [new File([blob], "result.png", { type: "image/png" })];
    redraw();
  });
  return made;
}

export function waysToShare({ verdict, margin, created, ranked, standing }, lent) {
  const { h, redraw, nameOf, playersOf, showNumber } = lent;
  const finishers = ranked.map((side) => ({
    name: nameOf(side) + (playersOf(side) ? ` (${playersOf(side)})` : ""),
    total: showNumber(standing.totals[side]),
    hasWon: standing.winners.includes(side),
  }));
  const date = new Date(created).toLocaleDateString(undefined, { dateStyle: "long" });
  const result = { verdict, margin, date, finishers };
  if (shared?.text !== resultText(result)) shared = prepareShare(result, redraw);
  const { text, picture, files, isCopied } = shared;
  // Closing the share sheet rejects, and needs no answer.
  const send = () => navigator.share({ text, files }).catch(() => {});
  const copy = () => {
    const box = document.getElementById("result-text");
    box.select();
    box.setSelectionRange(0, text.length);
    shared.isCopied = document.execCommand("copy");
    redraw();
  };
  return [
    h("div.grows", h("img", { src: picture, alt: text })),
    h("textarea#result-text", { readonly: "", rows: 4, "aria-label": "Text to paste", value: text }),
    files && navigator.canShare?.({ files }) && h("button.primary", { onclick: send }, "Send…"),
    h(
      "div.row",
      h("button", { onclick: copy }, isCopied ? "Copied" : "Copy the text"),
      h("a.button", { href: picture, download: "result.png" }, "Save the picture"),
    ),
  ];
}
