// Puts the lab's requests to jewels.js.
//
//   physics-lab sweep match3 --like examples/javascript/jewels.yaml \
//     --rule "exec:node examples/javascript/jewels-rule.js"

const readline = require("node:readline");
const { Jewels } = require("./jewels.js");

function answer({ board, swap, refill }) {
  const grid = [...board[0]].map((_, x) => board.map((row) => Number(row[x])));
  let dealt = 0;
  const game = new Jewels(grid, () => Number(refill[dealt++]));

  const rows = () => board.map((_, y) => game.grid.map((column) => column[y] ?? "_").join(""));
  const waves = [];
  game.onSettled = () => waves.push({ board: rows() });
  if (swap) game.play(...swap.map(([y, x]) => ({ x, y })));
  else game.cascade();
  return { board: rows(), score: game.score, waves };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.kind === "match3" ? answer(request.case) : {}));
});
