// The page forwards clicks and keys to the server and shows what comes back. It knows no rule.

import * as board from "./board.js";
import { post, RETRY_PAUSE } from "./connection.js";

const $ = (id) => document.getElementById(id);
const MOVES = ["play", "clear", "exchange", "reroll", "pass", "undo", "hint"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BOT_PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 600;
const FINGER_WIDTH = 24; // pixels

let screen; // the server's last answer
let picked = []; // indexes into the hand: one to put down, or several to trade
let trade = null; // "exchange" or "reroll" while pieces are being picked for it
let notice = ""; // why the screen was stale, which stays on show while the bots move
let botTimer;

// Each input waits for the answer to the one before, so quick typing acts on the right screen.
let queue = Promise.resolve();
let waiting = 0;
let refreshes = 0; // An input is dropped if the screen that it was meant for proves stale.
function inTurn(step) {
  const meantFor = refreshes;
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(() => meantFor === refreshes && (screen ? step() : look()))
    .catch((error) => say(error.message, "hopeless"))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

async function ask(request) {
  const looking = request.do === "look";
  const holding = looking && !trade ? screen?.hand[picked[0]]?.code : null;
  const context = { position: screen?.position, holding, colorBlind: $("color-blind").checked };
  const lost = () => say("No connection. Trying again…");
  const [status, answer] = await post({ ...context, ...request }, lost);
  if (status === 409) return refresh(answer.error);
  if (answer.error) throw new Error(answer.error);
  if (!looking) [picked, trade] = [[], null];
  if (request.do !== "bot") notice = "";
  const before = screen;
  screen = answer;
  show(before);
  callBot(BOT_PAUSE);
}

const look = () => ask({ do: "look" });

async function refresh(why) {
  [picked, trade] = [[], null];
  await ask({ do: "look", position: null });
  refreshes++;
  notice = why;
  showMessage();
  board.panToPlay();
}

// The pause is spent outside the queue, so Undo and New game work while a bot keeps failing.
function callBot(pause) {
  clearTimeout(botTimer);
  if (screen.turn !== "bot") return;
  botTimer = setTimeout(inTurn, pause, () => ask({ do: "bot" }).catch((error) => {
    say(`The bot did not move. ${error.message} Trying again…`, "hopeless");
    callBot(RETRY_PAUSE);
  }));
}

// Showing. Only the library's own SVG goes in as markup; all else goes in as text.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const picture = (svg) => make("span", { className: "picture", innerHTML: svg });
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function say(message, status) {
  Object.assign($("message"), { textContent: message, className: status ?? "" });
}

function show(before) {
  document.body.dataset.turn = screen.turn;
  showMessage();
  showHand();
  showButtons();
  showStandings();
  // The menus also hold the choices for the next game, so they change only with the game's own.
  if (!same(before?.settings, screen.settings)) showMenus();
  // The board comes last, because it gets the room that the rest leaves.
  $("board").classList.toggle("hinted", screen.hint?.button === "play");
  board.draw(screen.board, (cell) => inTurn(() => touch(cell)));
  if (before?.log.length !== screen.log.length) board.panToPlay();
  board.panToLitCell();
}

function showMessage() {
  if (notice) return say(`${notice} ${screen.message}`, "hopeless");
  if (!trade) return say(screen.message, screen.hint ? "legal" : screen.status);
  const label = $(trade).textContent;
  if (holdsHint()) say(`The hinted pieces are picked. Press Enter, or ${label} again.`);
  else say(`Pick the pieces, then press Enter, or ${label} again.`);
}

function showHand() {
  const focused = [...$("hand").children].indexOf(document.activeElement);
  $("hand").replaceChildren(...screen.hand.map(({ name, picture: svg, fits }, index) =>
    make("button", {
      ariaLabel: name,
      ariaPressed: picked.includes(index),
      className: screen.hint?.pieces.includes(index) ? "hinted" : fits || trade ? "" : "idle",
      onclick: () => inTurn(() => pick(index)),
    }, picture(svg))));
  $("hand").children[focused]?.focus();
}

function showButtons() {
  for (const move of MOVES) {
    $(move).disabled = !isAllowed(move);
    $(move).classList.toggle("hinted", screen.hint?.button === move);
  }
  for (const move of ["exchange", "reroll"]) $(move).ariaPressed = trade === move;
  $("clear").textContent = trade ? "Cancel" : "Take back";
}

function showStandings() {
  $("players").replaceChildren(...screen.players.map(({ name, score, active, picture: svg }) =>
    make("li", { ariaCurrent: active }, name, picture(svg), make("b", {}, score))));
  $("bag").textContent = `${screen.bag} in the bag`;
  $("unseen").replaceChildren(...screen.unseen.map(({ picture: svg, count }) =>
    make("li", { className: count ? "" : "idle" }, picture(svg), count)));
  $("log").replaceChildren(...screen.log.map(({ name, move, story, points }) =>
    make("li", { title: move }, name,
      make("p", {}, ...story.map(({ text, svg }) => (svg ? picture(svg) : make("span", {}, text)))),
      make("b", {}, points ? `+${points}` : ""))));
}

function showMenus() {
  for (const [name, choices] of Object.entries(screen.choices)) {
    $("settings").elements[name].replaceChildren(...choices.map((choice) => new Option(choice)));
    $("settings").elements[name].value = screen.settings[name];
  }
}

// Acting.

const isAllowed = (move) => screen.allowed[move] || (move === "clear" && trade);
const holdsHint = () => screen.hint?.button === trade && same(picked.toSorted(), screen.hint.pieces);

function pick(index) {
  if (screen.turn !== "you" || !screen.hand[index]) return;
  const others = picked.filter((other) => trade && other !== index);
  picked = picked.includes(index) ? others : [...others, index];
  return look();
}

function touch(cell) {
  board.focusCell(cell);
  if (board.isDrafted(cell)) return ask({ do: "take_back", cell });
  if (picked.length && !trade) return ask({ do: "put", cell, tile: screen.hand[picked[0]].code });
}

function press(move) {
  if (!isAllowed(move)) return;
  if (move === "hint") return ask({ do: move }).then(turnToBoard);
  if (move === "pass") return ask({ do: "play", move });
  if (move !== "exchange" && move !== "reroll") return ask({ do: move });
  if (trade === move && picked.length) {
    return ask({ do: "play", move: [move, ...picked.map((i) => screen.hand[i].code)].join(" ") });
  }
  trade = trade === move ? null : move;
  const hinted = screen.hint?.button === trade ? screen.hint.pieces : [];
  // A person who holds a piece that the hint does not name has another trade in mind.
  if (picked.every((index) => hinted.includes(index))) picked = hinted;
  return look();
}

function turnToBoard() {
  scrollTo(0, 0);
  board.panToPlay();
  board.moveCursorToPlay();
}

// Enter confirms a trade, unless the focus is on a piece that is still to be picked for it.
function enter(index) {
  if (trade && picked.length && (index < 0 || picked.includes(index))) return press(trade);
  return index < 0 ? touch(board.cursor) : pick(index);
}

async function newGame({ variant, bot, players }) {
  const underWay = screen.turn !== "over" && screen.allowed.undo;
  if (underWay && !confirm("Give up this game and start a new one?")) return;
  await ask({ do: "deal", variant, bot, players: Number(players) });
  turnToBoard();
  board.focusCell();
}

// Listening.

function stepFor({ key, target }) {
  if (/^[1-9]$/.test(key)) return () => pick(key - 1);
  if (key.toLowerCase() === "n") return board.focusNextLitCell;
  if (key.toLowerCase() === "p") return () => press("play");
  if (key === "Escape") return () => screen.turn === "you" && ask({ do: "clear" });
  if (key in ARROWS) return () => board.focusCell(board.cursor.map((n, i) => n + ARROWS[key][i]));
  if (key === " " && $("board").contains(target)) return () => touch(board.cursor);
  const index = [...$("hand").children].indexOf(target);
  if (key === "Enter" && !target.closest("aside, #moves")) return () => enter(index);
}

document.onkeydown = (event) => {
  const { ctrlKey, metaKey, altKey, key, repeat, target } = event;
  if (key === "Enter" && repeat) return event.preventDefault(); // It would click a button again.
  if (key === "Enter" && target === $("color-blind")) target.click();
  const step = !(ctrlKey || metaKey || altKey || target.closest("select, #log")) && stepFor(event);
  if (!step) return;
  event.preventDefault();
  if (repeat && !(key in ARROWS)) return;
  if (key !== "Enter") board.focusCell();
  inTurn(step);
};

// A double click acts once. Its place matters, as a phone also counts taps on two pieces as one.
let lastClick;
for (const area of [document.querySelector("main"), $("new-game")]) {
  area.addEventListener("click", (event) => {
    const moved = Math.hypot(event.x - lastClick?.x, event.y - lastClick?.y);
    if (event.detail > 1 && moved < FINGER_WIDTH) event.stopImmediatePropagation();
    lastClick = event;
  }, { capture: true });
}

for (const move of MOVES) $(move).onclick = () => inTurn(() => press(move));
const recallTheme = () => ($("color-blind").checked = localStorage.colorBlind === "true");
$("color-blind").onchange = ({ target }) => {
  localStorage.colorBlind = target.checked;
  inTurn(look);
};
window.onstorage = () => {
  recallTheme();
  inTurn(look);
};
$("settings").onsubmit = (event) => event.preventDefault();
$("new-game").onclick = () => {
  const settings = Object.fromEntries(new FormData($("settings")));
  inTurn(() => newGame(settings));
};
document.onvisibilitychange = () => document.hidden || inTurn(look);
matchMedia("(orientation: portrait)").onchange = () => screen && board.panToPlay();

recallTheme();
inTurn(look);
