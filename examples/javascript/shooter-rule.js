// Puts the lab's requests to shooter.js.
//
//   physics-lab sweep bubble --like examples/javascript/shooter.yaml \
//     --rule "exec:node examples/javascript/shooter-rule.js"

const readline = require("node:readline");
const { Shooter } = require("./shooter.js");

function answer({ board, shot }) {
  const marks = [...new Set(shot.colour + board.join("").replaceAll(".", ""))];
  const game = new Shooter();
  board.forEach((text, row) => {
    // An empty cell is not among the marks, and so becomes -1, the game's EMPTY.
    [...text].forEach((mark, column) => (game.slots[column][row] = marks.indexOf(mark)));
  });

  const { slot, burst, fallen } = game.fire(shot.angle, marks.indexOf(shot.colour));

  const cell = ({ row, column }) => [row, column];
  return { cell: cell(slot), popped: burst.map(cell), dropped: fallen.map(cell), score: game.score };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  const playable = request.kind === "bubble" && "angle" in request.case.shot;
  console.log(JSON.stringify(playable ? answer(request.case) : {}));
});
