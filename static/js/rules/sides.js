// Names a side that was given no name. It is the twin of default_side_name in scorekeeper/rules/sides.py.
export function defaultSideName(players, index, count, sideSize) {
  if (players.length) return players.join(" & ");
  if (sideSize === 1) return `Player ${index + 1}`;
  return count === 2 ? ["Us", "Them"][index] : `Team ${index + 1}`;
}
