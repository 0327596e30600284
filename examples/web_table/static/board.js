// The board's picture: which part of it is in view, and which cell has the cursor.

const board = document.getElementById("board");
const ORIGIN = [0, 0];
const MARGIN = 6; // pixels around a cell, for its mark

export let cursor = ORIGIN; // the cell in the tab order

const cellAt = ([x, y]) => board.querySelector(`[data-x="${x}"][data-y="${y}"]`);
const cellOf = (element) => [Number(element.dataset.x), Number(element.dataset.y)];
const marked = (mark) => [...board.querySelectorAll(`[data-mark~=${mark}]`)];
export const isDrafted = (cell) => marked("draft").includes(cellAt(cell));

export function draw(markup, onTouch) {
  const focused = board.contains(document.activeElement);
  const before = cellAt(ORIGIN)?.getBoundingClientRect();
  board.innerHTML = markup;
  const svg = board.firstChild;
  for (const side of ["width", "height"]) svg.style.setProperty(`--${side}`, svg.getAttribute(side));
  // A browser moves a tap to a nearby element that listens or has focus, so every cell listens.
  for (const cell of board.querySelectorAll("[data-x]")) cell.onclick = () => onTouch(cellOf(cell));
  setCursor(cellAt(cursor) ? cursor : ORIGIN);
  if (focused) cellAt(cursor).focus({ preventScroll: true });

  // Hold the pieces still when the picture grows.
  const after = cellAt(ORIGIN).getBoundingClientRect();
  if (before) board.scrollBy(after.x - before.x, after.y - before.y);
}

// Panning. The board moves only to what would be missed.

// Show all of the newest play: the draft, or else the last one made.
export function panToPlay() {
  const play = [marked("draft"), marked("last")].find((cells) => cells.length);
  if (!play) center([cellAt(ORIGIN)]);
  else if (!play.every(isInView)) center(play);
}

export function panToLitCell() {
  const lit = marked("candidate");
  if (!lit.length || lit.some(isInView)) return;
  const distance = (cell) => Math.hypot(...offset(cell));
  center([lit.reduce((one, other) => (distance(other) < distance(one) ? other : one))]);
}

// Center a line of cells, which are in the picture's order.
function center(cells) {
  const [first, last] = [offset(cells[0]), offset(cells.at(-1))];
  board.scrollBy((first[0] + last[0]) / 2, (first[1] + last[1]) / 2);
}

function offset(cell) {
  const [box, frame] = [cell.getBoundingClientRect(), board.getBoundingClientRect()];
  return [
    box.x + box.width / 2 - frame.x - board.clientWidth / 2,
    box.y + box.height / 2 - frame.y - board.clientHeight / 2,
  ];
}

function isInView(cell) {
  const [x, y] = offset(cell).map(Math.abs);
  const reach = cell.getBoundingClientRect().width / 2 + MARGIN;
  return x + reach <= board.clientWidth / 2 && y + reach <= board.clientHeight / 2;
}

// The cursor.

function setCursor(cell) {
  cellAt(cursor)?.removeAttribute("tabindex");
  cursor = cell;
  cellAt(cursor).setAttribute("tabindex", 0);
}

export function focusCell(cell = cursor) {
  if (!cellAt(cell)) return;
  setCursor(cell);
  cellAt(cell).focus();
}

export function focusNextLitCell() {
  const lit = marked("candidate");
  if (lit.length) focusCell(cellOf(lit[(lit.indexOf(document.activeElement) + 1) % lit.length]));
}

// Every key pans to the cursor, so a cursor left far behind would pan away from the play.
export function moveCursorToPlay() {
  const [first] = [...marked("draft"), ...marked("last")];
  setCursor(first ? cellOf(first) : ORIGIN);
}
