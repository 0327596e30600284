// The page forwards clicks and keys to the server and shows what comes back. It knows no rule.

const $ = (id) => document.getElementById(id);
const MOVES = ["play", "clear", "exchange", "reroll", "pass", "undo"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BOT_PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600;

let screen; // the server's last answer
let picked = []; // indexes into the hand: one to put down, or several to trade
let trade = null; // "exchange" or "reroll" while pieces are being picked for it
let cursor = [0, 0]; // the board's cell in the tab order
let botTimer;

// Each input waits for the answer to the one before, so quick typing acts on the right screen.
let queue = Promise.resolve();
let waiting = 0;
function inTurn(step) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(step)
    .catch((error) => say(error.message, "hopeless"))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

async function ask(request) {
  const looking = request.do === "look";
  const holding = looking && !trade ? screen?.hand[picked[0]]?.code : null;
  const body = JSON.stringify({ ...request, holding, colorBlind: $("color-blind").checked });
  const answer = await (await fetch("/act", { method: "POST", body })).json();
  if (answer.error) throw new Error(answer.error);
  if (!looking) [picked, trade] = [[], null];
  screen = answer;
  show();
  clearTimeout(botTimer);
  if (screen.turn === "bot") botTimer = setTimeout(inTurn, BOT_PAUSE, () => ask({ do: "bot" }));
}

// Showing. Only the library's own SVG goes in as markup; all else goes in as text.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const picture = (svg) => make("span", { className: "picture", innerHTML: svg });
const cellAt = ([x, y]) => $("board").querySelector(`[data-x="${x}"][data-y="${y}"]`);
const cellOf = (element) => [Number(element.dataset.x), Number(element.dataset.y)];

function say(message, status) {
  Object.assign($("message"), { textContent: message, className: status ?? "" });
}

function show() {
  const onBoard = $("board").contains(document.activeElement);
  const inHand = [...$("hand").children].indexOf(document.activeElement);
  document.body.dataset.turn = screen.turn;
  if (trade) say(`Pick the pieces, then press ${$(trade).textContent} again.`);
  else say(screen.message, screen.status);

  $("board").innerHTML = screen.board;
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
  $("log").replaceChildren(...screen.log.map(({ name, move, points }) =>
    make("li", {}, name, make("code", {}, move), make("b", {}, points ? `+${points}` : ""))));

  moveCursor(cellAt(cursor) ?? $("board").querySelector("[data-x]"), onBoard);
  $("hand").children[inHand]?.focus();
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
  if (move === "pass") return ask({ do: "play", move });
  if (move !== "exchange" && move !== "reroll") return ask({ do: move });
  if (trade === move && picked.length) {
    return ask({ do: "play", move: [move, ...picked.map((i) => screen.hand[i].code)].join(" ") });
  }
  trade = trade === move ? null : move;
  return ask({ do: "look" });
}

function nextLitCell() {
  const lit = [...$("board").querySelectorAll("[data-mark~=candidate]")];
  moveCursor(lit[(lit.indexOf(document.activeElement) + 1) % lit.length]);
}

function stepFor({ key, target }) {
  if (/^[1-9]$/.test(key)) return () => pick(key - 1);
  if (key.toLowerCase() === "n") return nextLitCell;
  if (key.toLowerCase() === "p") return () => press("play");
  if (key === "Escape") return () => press("clear");
  if (key in ARROWS) return () => moveCursor(cellAt(cursor.map((n, i) => n + ARROWS[key][i])));
  if ((key === "Enter" || key === " ") && $("board").contains(target)) return () => touch(cursor);
}

document.onkeydown = (event) => {
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("aside");
  const step = !elsewhere && stepFor(event);
  if (!step) return;
  event.preventDefault();
  focusBoard();
  inTurn(step);
};
$("board").onclick = ({ target }) => {
  const cell = target.closest("[data-x]");
  if (cell) inTurn(() => touch(cellOf(cell)));
};
for (const move of MOVES) $(move).onclick = () => inTurn(() => press(move));
$("color-blind").onchange = () => inTurn(() => ask({ do: "look" }).then(focusBoard));
$("settings").onsubmit = (event) => {
  event.preventDefault();
  const { variant, bot, players } = Object.fromEntries(new FormData(event.target));
  cursor = [0, 0];
  inTurn(() => ask({ do: "deal", variant, bot, players: Number(players) }).then(focusBoard));
};

inTurn(async () => {
  await ask({ do: "look" });
  for (const [name, choices] of Object.entries(screen.choices)) {
    $("settings").elements[name].append(...choices.map((choice) => new Option(choice)));
    $("settings").elements[name].value = screen.settings[name];
  }
});
