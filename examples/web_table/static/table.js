// The page forwards clicks and keys to the server and shows what comes back. It knows no rule.

const $ = (id) => document.getElementById(id);
const MOVES = ["play", "clear", "exchange", "reroll", "pass", "undo"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RETRY_PAUSE = 500;
const BOT_PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600;

let screen; // the server's last answer
let picked = []; // indexes into the hand: one to put down, or several to trade
let trade = null; // "exchange" or "reroll" while pieces are being picked for it
let cursor = [0, 0]; // the board's cell in the tab order
let botTimer;

// Each input waits for the answer to the one before, so quick typing acts on the right screen.
let queue = Promise.resolve();
let waiting = 0;
let refreshes = 0; // An input is dropped if the screen that it was meant for proves stale.
function inTurn(step) {
  const meantFor = refreshes;
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(() => meantFor === refreshes && step())
    .catch((error) => say(error.message, "hopeless"))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

// Sending twice is safe: once a move is made, the position that it names is stale.
async function post(body) {
  for (;;) {
    try {
      const response = await fetch("/act", { method: "POST", body });
      return [response.status, await response.text()];
    } catch {
      say("No connection. Trying again…");
      await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
    }
  }
}

async function ask(request) {
  const looking = request.do === "look";
  const holding = looking && !trade ? screen?.hand[picked[0]]?.code : null;
  const context = { position: screen?.position, holding, colorBlind: $("color-blind").checked };
  const [status, text] = await post(JSON.stringify({ ...context, ...request }));
  const answer = JSON.parse(text);
  if (status === 409) return refresh(answer.error);
  if (answer.error) throw new Error(answer.error);
  if (!looking) [picked, trade] = [[], null];
  const moved = answer.log.length !== screen?.log.length;
  screen = answer;
  show(moved);
  clearTimeout(botTimer);
  if (screen.turn !== "bot") return;
  botTimer = setTimeout(inTurn, BOT_PAUSE, () => ask({ do: "bot", position: null }));
}

async function refresh(why) {
  [picked, trade] = [[], null];
  await ask({ do: "look", position: null });
  refreshes++;
  say(`${why} ${screen.message}`, "hopeless");
}

// Showing. Only the library's own SVG goes in as markup; all else goes in as text.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const picture = (svg) => make("span", { className: "picture", innerHTML: svg });
const cellAt = ([x, y]) => $("board").querySelector(`[data-x="${x}"][data-y="${y}"]`);
const marked = (mark) => [...$("board").querySelectorAll(`[data-mark~=${mark}]`)];
const cellOf = (element) => [Number(element.dataset.x), Number(element.dataset.y)];

function say(message, status) {
  Object.assign($("message"), { textContent: message, className: status ?? "" });
}

function show(moved) {
  const inHand = [...$("hand").children].indexOf(document.activeElement);
  document.body.dataset.turn = screen.turn;
  if (trade) say(`Pick the pieces, then press Enter, or ${$(trade).textContent} again.`);
  else say(screen.message, screen.status);

  showBoard(moved);
  $("hand").replaceChildren(...screen.hand.map(({ name, picture: svg, fits }, index) =>
    make("button", {
      ariaLabel: name,
      ariaPressed: picked.includes(index),
      className: fits || trade ? "" : "idle",
      onclick: () => inTurn(() => pick(index)),
    }, picture(svg))));
  for (const move of MOVES) $(move).disabled = !screen.allowed[move];
  for (const move of ["exchange", "reroll"]) $(move).ariaPressed = trade === move;

  $("players").replaceChildren(...screen.players.map(({ name, score, active, picture: svg }) =>
    make("li", { ariaCurrent: active }, name, picture(svg), make("b", {}, score))));
  $("bag").textContent = `${screen.bag} in the bag`;
  $("unseen").replaceChildren(...screen.unseen.map(({ picture: svg, count }) =>
    make("li", { className: count ? "" : "idle" }, picture(svg), count)));
  $("log").replaceChildren(...screen.log.map(({ name, move, story, points }) =>
    make("li", { title: move }, name,
      make("p", {}, ...story.map(({ text, svg }) => (svg ? picture(svg) : make("span", {}, text)))),
      make("b", {}, points ? `+${points}` : ""))));
  $("hand").children[inHand]?.focus();
}

function showBoard(moved) {
  const board = $("board");
  const focused = board.contains(document.activeElement);
  const before = cellAt([0, 0])?.getBoundingClientRect();
  board.innerHTML = screen.board;
  const svg = board.firstChild;
  for (const side of ["width", "height"]) svg.style.setProperty(`--${side}`, svg.getAttribute(side));
  // A browser moves a tap to a nearby element that listens or has focus, so every cell listens.
  for (const cell of board.querySelectorAll("[data-x]")) {
    cell.onclick = () => inTurn(() => touch(cellOf(cell)));
  }
  moveCursor(cellAt(cursor) ?? cellAt([0, 0]), false);
  if (focused) cellAt(cursor).focus({ preventScroll: true });

  // Hold the pieces still when the picture grows, and pan only to what would be missed.
  const after = cellAt([0, 0]).getBoundingClientRect();
  if (before) board.scrollBy(after.x - before.x, after.y - before.y);
  if (moved) panTo(marked("last").length ? marked("last") : [cellAt([0, 0])]);
  panTo(marked("candidate"));
}

function panTo(cells) {
  const frame = $("board").getBoundingClientRect();
  const offsets = cells.map((cell) => cell.getBoundingClientRect()).map((box) => [
    (box.left + box.right - frame.left - frame.right) / 2,
    (box.top + box.bottom - frame.top - frame.bottom) / 2,
  ]).sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
  const inView = ([x, y]) => Math.abs(x) < frame.width * 0.45 && Math.abs(y) < frame.height * 0.45;
  if (offsets.length && !offsets.some(inView)) $("board").scrollBy(...offsets[0]);
}

function moveCursor(cell, focus = true) {
  if (!cell) return;
  cellAt(cursor)?.removeAttribute("tabindex");
  cursor = cellOf(cell);
  cell.setAttribute("tabindex", 0);
  if (focus) cell.focus();
}

const focusBoard = () => moveCursor(cellAt(cursor));

// Acting.

function pick(index) {
  if (screen.turn !== "you" || !screen.hand[index]) return;
  const others = picked.filter((other) => trade && other !== index);
  picked = picked.includes(index) ? others : [...others, index];
  return ask({ do: "look" });
}

function touch(cell) {
  moveCursor(cellAt(cell));
  if (cellAt(cell)?.matches("[data-mark~=draft]")) return ask({ do: "take_back", cell });
  if (picked.length && !trade) return ask({ do: "put", cell, tile: screen.hand[picked[0]].code });
}

function press(move) {
  if (!screen.allowed[move]) return;
  if (move === "pass") return ask({ do: "play", move });
  if (move !== "exchange" && move !== "reroll") return ask({ do: move });
  if (trade === move && picked.length) {
    return ask({ do: "play", move: [move, ...picked.map((i) => screen.hand[i].code)].join(" ") });
  }
  trade = trade === move ? null : move;
  return ask({ do: "look" });
}

// Enter confirms a trade, unless the focus is on a piece that is still to be picked for it.
function enter(index) {
  if (trade && picked.length && (index < 0 || picked.includes(index))) return press(trade);
  return index < 0 ? touch(cursor) : pick(index);
}

function newGame({ variant, bot, players }) {
  const underWay = screen.turn !== "over" && screen.allowed.undo;
  if (underWay && !confirm("Give up this game and start a new one?")) return;
  cursor = [0, 0];
  return ask({ do: "deal", variant, bot, players: Number(players) }).then(focusBoard);
}

function nextLitCell() {
  const lit = marked("candidate");
  moveCursor(lit[(lit.indexOf(document.activeElement) + 1) % lit.length]);
}

function stepFor({ key, target }) {
  if (/^[1-9]$/.test(key)) return () => pick(key - 1);
  if (key.toLowerCase() === "n") return nextLitCell;
  if (key.toLowerCase() === "p") return () => press("play");
  if (key === "Escape") return () => screen.turn === "you" && ask({ do: "clear" });
  if (key in ARROWS) return () => moveCursor(cellAt(cursor.map((n, i) => n + ARROWS[key][i])));
  if (key === " " && $("board").contains(target)) return () => touch(cursor);
  const index = [...$("hand").children].indexOf(target);
  if (key === "Enter" && !target.closest("aside, #moves")) return () => enter(index);
}

document.onkeydown = (event) => {
  const { ctrlKey, metaKey, altKey, key, target } = event;
  if (key === "Enter" && target === $("color-blind")) target.click();
  const step = !(ctrlKey || metaKey || altKey || target.closest("select, #log")) && stepFor(event);
  if (!step) return;
  event.preventDefault();
  if (key !== "Enter") focusBoard();
  inTurn(step);
};
for (const move of MOVES) $(move).onclick = () => inTurn(() => press(move));
$("color-blind").checked = localStorage.colorBlind === "true";
$("color-blind").onchange = ({ target }) => {
  localStorage.colorBlind = target.checked;
  inTurn(() => ask({ do: "look" }));
};
$("settings").onsubmit = (event) => event.preventDefault();
$("new-game").onclick = () => {
  const settings = Object.fromEntries(new FormData($("settings")));
  inTurn(() => newGame(settings));
};

inTurn(async () => {
  await ask({ do: "look" });
  for (const [name, choices] of Object.entries(screen.choices)) {
    $("settings").elements[name].append(...choices.map((choice) => new Option(choice)));
    $("settings").elements[name].value = screen.settings[name];
  }
});
