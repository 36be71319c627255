// Lists what is wrong with the screen's layout. `mustShow` selects what has to be in view with no scrolling.
(mustShow) => {
  const LONGEST_SHORT_WORD = 12;
  const faults = new Set();
  const report = (fault, element) => faults.add(`${fault}: ${element.textContent.trim().slice(0, 50)}`);
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, #shield");
  const select = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const holds = (outer, inner) =>
    ["left", "top"].every((edge) => inner[edge] >= outer[edge] - 1) &&
    ["right", "bottom"].every((edge) => inner[edge] <= outer[edge] + 1);
  const isOnTop = (element, box) => {
    const stack = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const top = stack.find((found) => found.id !== "shield");
    return top && (element.contains(top) || top.contains(element));
  };

  // Returns the parts of the window through which the element is seen.
  function clipsOf(element) {
    const clips = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      if (getComputedStyle(parent).overflowY !== "visible") clips.push(parent.getBoundingClientRect());
    }
    return clips;
  }

  for (const element of select(mustShow)) {
    const box = element.getBoundingClientRect();
    if (!clipsOf(element).every((clip) => holds(clip, box))) report("out of view", element);
  }

  const scrolled = select("html, main, main *").map((element) => [element, element.scrollTop]);
  for (const element of select("html, main, .scrolls, .actions")) {
    if (element.scrollWidth > element.clientWidth + 1) report("scrolls sideways", element);
  }

  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    // A fan's cards overlap on purpose, and a text box scrolls by itself.
    if (!isShown(node.parentElement) || node.parentElement.closest(".face, textarea, select")) continue;
    for (const match of node.data.matchAll(/[+−]?\d[\d,]*\d|[\p{L}\d’]+|…/gu)) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      words.push({ word: match[0], range, element: node.parentElement });
    }
  }

  for (const { word, range, element } of words) {
    if (word === "…") report("shortened", element);
    if (word.length > LONGEST_SHORT_WORD || element.closest(".share a")) continue;
    if (range.getClientRects().length > 1) report(`“${word}” is broken`, element);
    const { left, right, top, height } = range.getBoundingClientRect();
    // A font's box is taller than its letters.
    const letters = new DOMRect(left, top + height / 4, right - left, height / 2);
    const holder = element.closest("button, .button, li, td, th, nav a");
    if (holder && !holds(holder.getBoundingClientRect(), letters)) report(`“${word}” is cut`, element);
  }

  // Every word can be scrolled to, and has nothing over it there.
  for (const { word, range, element } of words) {
    for (let parent = element; parent; parent = parent.parentElement) {
      if (getComputedStyle(parent).overflowY !== "auto") continue;
      const view = parent.getBoundingClientRect();
      parent.scrollTop += range.getClientRects()[0].top - view.top - view.height / 3;
    }
    const [box] = range.getClientRects();
    if (!isOnTop(element, box)) report(`“${word}” is covered`, element);
  }
  for (const [element, top] of scrolled) element.scrollTop = top;
  return [...faults];
};
