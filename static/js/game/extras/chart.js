// Describes the chart of a game: for two sides the lead after each round, and for more their running totals.
import "./styles.js";

// The game page passes in its helpers. Importing them would load a second copy of what is in bundle.js.
export function renderChart(sheet, scoreboard, { h, chip, shortName, formatNumber, pageWidthInRem }) {
  const sides = [...scoreboard.totals.keys()];
  const rounds = scoreboard.counted.filter(scoreboard.complete);
  if (!rounds.length || sides.length === 1) return null;
  // Step 0 is the start of the game, and each round is one step more.
  const totalsByStep = [0, ...rounds].map(scoreboard.totalsAfter);
  const isLead = sides.length === 2;
  const traces = isLead
    ? [totalsByStep.map(([first, second]) => first - second)]
    : sides.map((side) => totalsByStep.map((totals) => totals[side]));
  const low = Math.min(...traces.flat());
  const high = Math.max(...traces.flat());
  const steps = scoreboard.round && sheet.rounds ? sheet.rounds : rounds.length;
  // Both are percentages of the chart's size.
  const x = (step) => (100 * step) / steps;
  const y = (value) => (high === low ? 50 : (100 * (high - value)) / (high - low));
  const positionAt = (step, value) => ({ style: `left:${x(step)}%;top:${y(value)}%` });
  // Labels need about five letters' width each. The last always has one.
  const mostLabels = Math.max(1, Math.floor((pageWidthInRem() - 3) / 4.6));
  const labelEvery = Math.ceil(steps / mostLabels);
  const isLabelled = (step) => step > 0 && (rounds.length - step) % labelEvery === 0;

  const line = (trace, side) => {
    const points = trace.map((value, step) => `${x(step)},${y(value)}`).join(" ");
    const area = `${points} ${x(rounds.length)},${y(0)}`;
    return [
      isLead && h("polygon", { points: area }),
      h("polyline", { points, class: !isLead && `side${side}` }),
    ];
  };
  const leadMark = (lead, step) => {
    if (!isLabelled(step)) return null;
    const leader = lead < 0 ? 1 : 0;
    const label = h("b", lead ? formatNumber(Math.abs(lead)) : "Tied");
    const attributes = { ...positionAt(step, lead), class: y(lead) > 50 && "low" };
    return h(`span.mark.side${leader}`, attributes, lead !== 0 && chip(leader), label);
  };
  const endMark = (trace, side) =>
    h("span.mark", positionAt(rounds.length, trace[rounds.length]), chip(side));
  const roundLabel = (round, index) =>
    isLabelled(index + 1) && h("span.round", { style: `left:${x(index + 1)}%` }, `Round ${round}`);
  const spoken = rounds.map((round, index) => {
    const totals = sides.map((side) => `${shortName(side)} ${totalsByStep[index + 1][side]}`);
    return `After round ${round}: ${totals.join(", ")}.`;
  });
  return h(
    `figure.chart.of${sides.length}`,
    h("figcaption", isLead ? "The lead" : "The race"),
    h(
      "div",
      { role: "img", "aria-label": spoken.join(" ") },
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("line", { x2: 100, y1: y(0), y2: y(0) }),
        traces.map(line),
      ),
      isLead ? traces[0].map(leadMark) : traces.map(endMark),
      rounds.map(roundLabel),
    ),
  );
}
