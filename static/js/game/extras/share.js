// Offers a game's result as text and as a picture. Plain HTTP has no share sheet and no clipboard API.
import "./styles.js";

// The text, picture and files of the result that was last shown.
let prepared = null;

function resultText({ verdict, margin, date, finishers }) {
  const lines = finishers.map(({ name, total }) => `${name}: ${total}`);
  return [`Hand and Foot, ${date}`, `${verdict}. ${margin}.`, ...lines].join("\n");
}

function resultPicture({ verdict, margin, date, finishers }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 1080,
    height: 380 + 120 * finishers.length,
  });
  const context = canvas.getContext("2d");
  const write = (text, x, y, font, colour, align, maxWidth = 980) => {
    Object.assign(context, { font, fillStyle: colour, textAlign: align });
    context.fillText(text, x, y, maxWidth);
  };
  const fill = (colour, ...box) => {
    context.fillStyle = colour;
    context.fillRect(...box);
  };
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
  const share = { text: resultText(result), picture: canvas.toDataURL() };
  // Made ahead, because a share sheet opens only straight after a tap.
  canvas.toBlob((blob) => {
    share.files = [new File([blob], "result.png", { type: "image/png" })];
    redraw();
  });
  return share;
}

// Describes the picture, the text and the buttons that share them.
// The game page passes in its helpers. Importing them would load a second copy of what is in bundle.js.
export function shareOptions({ verdict, margin, created, ranked, scoreboard }, helpers) {
  const { h, redraw, nameOf, playersOf, formatNumber } = helpers;
  const finishers = ranked.map((side) => ({
    name: nameOf(side) + (playersOf(side) ? ` (${playersOf(side)})` : ""),
    total: formatNumber(scoreboard.totals[side]),
    hasWon: scoreboard.winners.includes(side),
  }));
  const date = new Date(created).toLocaleDateString(undefined, { dateStyle: "long" });
  const result = { verdict, margin, date, finishers };
  if (prepared?.text !== resultText(result)) prepared = prepareShare(result, redraw);
  const { text, picture, files, isCopied } = prepared;
  // Closing the share sheet rejects, and needs no answer.
  const send = () => navigator.share({ text, files }).catch(() => {});
  const copy = () => {
    const box = document.getElementById("result-text");
    box.select();
    box.setSelectionRange(0, text.length);
    prepared.isCopied = document.execCommand("copy");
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
