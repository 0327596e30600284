// A bot for the tile game that places one tile a turn, where it makes the longest lines.
//     qwirkle arena "run:node examples/bot.js" random --games 100
const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => console.log(choose(JSON.parse(line).view.state)));

// A tile is a code such as "R3". A line has one color or one shape, and no tile twice.
const share = (tiles, part) => tiles.every((tile) => tile[part] === tiles[0][part]);
const isLine = (tiles) => new Set(tiles).size === tiles.length && (share(tiles, 0) || share(tiles, 1));
const longest = (lists) => lists.reduce((best, list) => (list.length > best.length ? list : best));

function choose(state) {
  const hand = [...new Set(state.hands[state.seat])];
  if (state.board.length === 0) {
    // The opening must be the largest set in the hand.
    const sets = hand.flatMap((tile) => [0, 1].map((part) => hand.filter((t) => t[part] === tile[part])));
    return longest(sets).map((tile, x) => `${tile}@${x},0`).join(" ");
  }
  const board = new Map(state.board.map(([x, y, tile]) => [`${x},${y}`, tile]));
  const beyond = (x, y, dx, dy) => {
    const next = board.get(`${x + dx},${y + dy}`);
    return next ? [next, ...beyond(x + dx, y + dy, dx, dy)] : [];
  };
  let best = { size: 0, move: state.bag_size > 0 ? `exchange ${hand[0]}` : "pass" };
  for (const [x, y] of state.board.flatMap(([x, y]) => [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]])) {
    if (board.has(`${x},${y}`)) continue;
    const row = [...beyond(x, y, -1, 0), ...beyond(x, y, 1, 0)];
    const column = [...beyond(x, y, 0, -1), ...beyond(x, y, 0, 1)];
    const tile = hand.find((tile) => isLine([tile, ...row]) && isLine([tile, ...column]));
    const size = row.length + column.length;
    if (tile && size > best.size) best = { size, move: `${tile}@${x},${y}` };
  }
  return best.move;
}
