// Adds the styles that counting does not need to the game page, once.
for (const name of ["game-extras", "guide"]) {
  const href = new URL(`../../../css/${name}.css`, import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
