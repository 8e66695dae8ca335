// The core of a bubble shooter, as a browser game has it: pixels, a flight in frames, and
// slots[column][row], which holds a colour from 0 or EMPTY. It knows nothing of the lab.

const COLUMNS = 11;
const ROWS = 14;
const COLOURS = 5;
const EMPTY = -1;

const SIZE = 48; // Pixels across a bubble.
const ROW_SPACING = 42;
const WIDTH = COLUMNS * SIZE + SIZE / 2;
const CANNON = { x: WIDTH / 2, y: 648 };
const SPEED = 12; // Pixels a frame.
const HIT_DISTANCE = SIZE - 6; // A little forgiving, so that shots squeeze through gaps.

// Steps to the six neighbours, as [columns, rows]. Odd rows sit half a bubble to the right.
const EVEN_STEPS = [[-1, 0], [1, 0], [-1, -1], [0, -1], [-1, 1], [0, 1]];
const ODD_STEPS = [[-1, 0], [1, 0], [0, -1], [1, -1], [0, 1], [1, 1]];

class Shooter {
  constructor() {
    this.slots = Array.from({ length: COLUMNS }, () => Array(ROWS).fill(EMPTY));
    this.score = 0;
  }

  // Play one shot to its end. Return the slot that it took, and those that it emptied.
  fire(degrees, colour) {
    const radians = (degrees * Math.PI) / 180;
    const ball = { ...CANNON, dx: SPEED * Math.cos(radians), dy: -SPEED * Math.sin(radians) };
    while (!this.hasHit(ball)) move(ball);

    const slot = this.freeSlotNear(ball);
    this.slots[slot.column][slot.row] = colour;
    const cluster = this.flood([slot], (found) => found === colour);
    if (cluster.length < 3) return { slot, burst: [], fallen: [] };

    this.clear(cluster);
    const fallen = this.orphans();
    this.clear(fallen);
    this.score += 100 * cluster.length + 50 * fallen.length ** 2;
    return { slot, burst: cluster, fallen };
  }

  hasHit(ball) {
    if (ball.y <= SIZE / 2) return true;
    for (let column = 0; column < COLUMNS; column++) {
      for (let row = 0; row < ROWS; row++) {
        if (this.slots[column][row] === EMPTY) continue;
        if (distance(ball, { column, row }) < HIT_DISTANCE) return true;
      }
    }
    return false;
  }

  // The slot under the ball, or if that is taken, the nearest free one beside it.
  freeSlotNear(ball) {
    const row = clamp(Math.round((ball.y - SIZE / 2) / ROW_SPACING), ROWS);
    const column = clamp(Math.floor((ball.x - shift(row)) / SIZE), COLUMNS);
    if (this.slots[column][row] === EMPTY) return { column, row };
    const free = neighbours({ column, row }).filter((slot) => this.colourAt(slot) === EMPTY);
    return free.sort((a, b) => distance(ball, a) - distance(ball, b))[0];
  }

  // All that is joined to the first slots through bubbles that pass a test.
  flood(first, passes) {
    const found = new Map(first.map((slot) => [key(slot), slot]));
    for (const slot of found.values()) {
      for (const next of neighbours(slot)) {
        if (passes(this.colourAt(next))) found.set(key(next), next);
      }
    }
    return [...found.values()];
  }

  orphans() {
    const bubbles = this.bubbles();
    const roof = bubbles.filter((slot) => slot.row === 0);
    const held = new Set(this.flood(roof, (found) => found !== EMPTY).map(key));
    return bubbles.filter((slot) => !held.has(key(slot)));
  }

  bubbles() {
    const all = this.slots.flatMap((line, column) => line.map((_, row) => ({ column, row })));
    return all.filter((slot) => this.colourAt(slot) !== EMPTY);
  }

  colourAt({ column, row }) {
    return this.slots[column][row];
  }

  clear(slots) {
    for (const { column, row } of slots) this.slots[column][row] = EMPTY;
  }
}

function move(ball) {
  ball.x += ball.dx;
  ball.y += ball.dy;
  const left = SIZE / 2;
  const right = WIDTH - SIZE / 2;
  if (ball.x < left || ball.x > right) {
    ball.x = Math.min(Math.max(ball.x, left), right);
    ball.dx = -ball.dx;
  }
}

function neighbours({ column, row }) {
  const steps = row % 2 ? ODD_STEPS : EVEN_STEPS;
  return steps
    .map(([across, down]) => ({ column: column + across, row: row + down }))
    .filter((slot) => slot.column >= 0 && slot.column < COLUMNS)
    .filter((slot) => slot.row >= 0 && slot.row < ROWS);
}

function distance(ball, { column, row }) {
  const x = column * SIZE + SIZE / 2 + shift(row);
  const y = row * ROW_SPACING + SIZE / 2;
  return Math.sqrt((ball.x - x) ** 2 + (ball.y - y) ** 2);
}

const shift = (row) => (row % 2 ? SIZE / 2 : 0);
const clamp = (index, count) => Math.min(Math.max(index, 0), count - 1);
const key = ({ column, row }) => `${column},${row}`;

module.exports = { Shooter, COLOURS, EMPTY };
