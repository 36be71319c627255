// Cuts one section of the live board into pages that fill the wall.
// A section's type is no smaller than the board's own, unless a single row would not fit on the screen.
const MAX_SCALE = 2;
const MIN_SCALE = 0.2;
const MAX_COLUMNS = 3;
// A longer list has next to no room to grow into, and is slow to measure.
const MAX_PAGES_TO_ENLARGE = 5;
const MAX_EXTRA_PADDING = 0.6; // ems, above and below a line

const heightOf = (element) => element.getBoundingClientRect().height;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Returns the value nearest to `bad` that passes the test, searching from `good`.
function bisect(good, bad, passes) {
  if (passes(bad)) return bad;
  for (let step = 0; step < 6; step++) {
    const middle = (good + bad) / 2;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

// Deals the rows, in order, into columns that are no taller than `room`.
function fillColumns(rows, room) {
  const columns = [];
  let left = 0;
  for (const row of rows) {
    if (row.height > left) {
      columns.push([]);
      left = room;
    }
    columns[columns.length - 1].push(row);
    left -= row.height;
  }
  return columns;
}

// Draws the sheet's table as one of `columnCount` columns, and measures it.
// The page count is infinite if a row is too wide or too tall.
function measure(sheet, columnCount, scale) {
  sheet.style.fontSize = `${scale}em`;
  sheet.style.setProperty("--columns", columnCount);
  const table = sheet.firstElementChild;
  const columnWidth = Number.parseFloat(getComputedStyle(sheet).gridTemplateColumns);
  const room = sheet.clientHeight - heightOf(table.tHead) - 2;
  const rows = [...table.tBodies].map((body) => ({ body, height: heightOf(body) }));
  const fits = table.offsetWidth <= columnWidth + 1 && rows.every((row) => row.height <= room);
  const pageCount = fits ? Math.ceil(fillColumns(rows, room).length / columnCount) : Infinity;
  return { columnCount, scale, pageCount, rows, room };
}

// Chooses the fewest pages, and then the largest type that needs no more of them.
function chooseLayout(sheet) {
  const layouts = [];
  for (let count = 1; count <= MAX_COLUMNS; count++) layouts.push(measure(sheet, count, 1));
  const fewestPages = Math.min(...layouts.map((layout) => layout.pageCount));
  if (fewestPages === Infinity) {
    sheet.classList.add("cramped");
    const fits = (scale) => measure(sheet, 1, scale).pageCount < Infinity;
    return measure(sheet, 1, bisect(MIN_SCALE, 1, fits));
  }
  let best = { scale: 0 };
  for (const { columnCount, pageCount } of layouts) {
    if (pageCount > fewestPages) continue;
    const fits = (scale) => measure(sheet, columnCount, scale).pageCount <= fewestPages;
    const scale = fewestPages > MAX_PAGES_TO_ENLARGE ? 1 : bisect(1, MAX_SCALE, fits);
    if (scale > best.scale) best = { columnCount, scale };
  }
  return measure(sheet, best.columnCount, best.scale);
}

// Returns the padding, in pixels above and below each line, with which the fullest column fills the room.
function extraPadding(columns, room) {
  const paddings = columns.map((rows) => {
    const spare = room - sum(rows.map((row) => row.height));
    return spare / sum(rows.map((row) => row.body.rows.length)) / 2;
  });
  return Math.floor(Math.min(...paddings));
}

function copyWithRows(table, rows) {
  const copy = table.cloneNode(false);
  copy.append(table.tHead.cloneNode(true), ...rows.map((row) => row.body));
  return copy;
}

// Replaces the sheet's table with a headed table for each column. Returns those tables, by page.
function splitTable(sheet) {
  const { columnCount, pageCount, rows, room } = chooseLayout(sheet);
  const tallestRow = Math.max(...rows.map((row) => row.height));
  const needsNoMore = (height) => fillColumns(rows, height).length <= pageCount * columnCount;
  const columns = fillColumns(rows, bisect(room, tallestRow, needsNoMore));

  // Every column keeps the widths that were measured, so that no row wraps differently.
  const table = sheet.firstElementChild;
  const headings = [...table.tHead.rows[0].cells];
  const widths = headings.map((heading) => heading.getBoundingClientRect().width);
  for (const [index, heading] of headings.entries()) heading.style.width = `${widths[index]}px`;
  table.style.tableLayout = "fixed";
  table.remove();

  const pages = [];
  while (columns.length) {
    const pageColumns = columns.splice(0, columnCount);
    table.style.setProperty("--extra", `min(${extraPadding(pageColumns, room)}px, ${MAX_EXTRA_PADDING}em)`);
    const parts = pageColumns.map((column) => copyWithRows(table, column));
    sheet.append(...parts);
    pages.push(parts);
  }
  return pages;
}

// Gives a sheet that cannot be split the largest type at which it fits.
function fitWhole(sheet) {
  const content = sheet.firstElementChild;
  const fits = (scale) => {
    sheet.style.fontSize = `${scale}em`;
    return heightOf(content) <= sheet.clientHeight && content.scrollWidth <= sheet.clientWidth;
  };
  if (!fits(1)) sheet.classList.add("cramped");
  const scale = fits(1) ? bisect(1, MAX_SCALE, fits) : bisect(MIN_SCALE, 1, fits);
  sheet.style.fontSize = `${scale}em`;
  return [[content]];
}

// Lays out a section, which must be showing. Returns the elements to show on each of its pages.
export function paginate(section) {
  const sheet = section.querySelector(".sheet");
  return sheet.querySelector("table") ? splitTable(sheet) : fitWhole(sheet);
}
