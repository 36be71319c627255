// The game's course: for two sides the lead after each round, and for more their running totals.
// The game page loads this later, and lends it what it draws with.
import "./game-extras.js";

export function drawChart({ h, chip, shortName, showNumber, widthInText }, sheet, standing) {
  const sides = [...standing.totals.keys()];
  const rounds = standing.counted.filter(standing.complete);
  if (!rounds.length) return null;
  const totals = [0, ...rounds].map(standing.totalsAfter);
  const isLead = sides.length === 2;
  const traces = isLead
    ? [totals.map(([one, other]) => one - other)]
    : sides.map((side) => totals.map((it) => it[side]));
  const [low, high] = [Math.min(...traces.flat()), Math.max(...traces.flat())];
  const steps = standing.round && sheet.rounds ? sheet.rounds : rounds.length;
  const x = (step) => (100 * step) / steps;
  const y = (value) => (high === low ? 50 : (100 * (high - value)) / (high - low));
  const at = (step, value) => ({ style: `left:${x(step)}%;top:${y(value)}%` });
  // Labels need about five letters' width each. The last always has one.
  const every = Math.ceil(steps / Math.max(1, Math.floor((widthInText() - 3) / 4.6)));
  const isLabelled = (step) => step > 0 && (rounds.length - step) % every === 0;

  const line = (trace, side) => {
    const points = trace.map((value, step) => `${x(step)},${y(value)}`).join(" ");
    const area = `${points} ${x(rounds.length)},${y(0)}`;
    return [
      isLead && h("polygon", { points: area }),
      h("polyline", { points, class: !isLead && `side${side}` }),
    ];
  };
  const leadMark = (lead, step) => {
    const side = lead < 0 ? 1 : 0;
    const label = h("b", lead ? showNumber(Math.abs(lead)) : "Tied");
    return (
      isLabelled(step) &&
      h(`span.mark.side${side}${y(lead) > 50 ? ".low" : ""}`, at(step, lead), lead !== 0 && chip(side), label)
    );
  };
  const endMark = (trace, side) => h("span.mark", at(rounds.length, trace[rounds.length]), chip(side));
  const roundLabel = (round, index) =>
    isLabelled(index + 1) && h("span.round", { style: `left:${x(index + 1)}%` }, `Round ${round}`);
  const spoken = rounds.map((round, index) => {
    const each = sides.map((side) => `${shortName(side)} ${totals[index + 1][side]}`);
    return `After round ${round}: ${each.join(", ")}.`;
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
