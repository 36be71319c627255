// Marks each part of the screen that has more below its edge. A phone shows no scrollbar to say so.

const SLACK = 12; // pixels: too little to hide anything

export function markMoreBelow() {
  for (const part of document.querySelectorAll(".scrolls:not(#prompt)")) {
    const hidden = part.scrollHeight - part.clientHeight - part.scrollTop;
    part.toggleAttribute("data-more", hidden > SLACK);
  }
}
