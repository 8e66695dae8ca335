// The core of a match-3 game, as a browser game has it: grid[x][y] holds a jewel from 0, with
// y = 0 at the top. It knows nothing of the lab.

const WIDTH = 8;
const HEIGHT = 8;
const KINDS = 6;
const HOLE = null;

class Jewels {
  constructor(grid, nextJewel = () => Math.floor(Math.random() * KINDS)) {
    this.grid = grid;
    this.nextJewel = nextJewel;
    this.score = 0;
    this.onSettled = () => {}; // Called each time that the jewels have come to rest.
  }

  // Play a swap to its end. One that makes no chain is taken back.
  play(a, b) {
    this.exchange(a, b);
    if (this.chains().length === 0) this.exchange(a, b);
    else this.cascade();
  }

  cascade() {
    let chains = this.chains();
    for (let combo = 1; chains.length > 0; combo++) {
      for (const chain of chains) {
        this.score += 60 * (chain.length - 2) * combo;
        for (const { x, y } of chain) this.grid[x][y] = HOLE;
      }
      this.fall();
      this.topUp();
      this.onSettled();
      chains = this.chains();
    }
  }

  exchange(a, b) {
    [this.grid[a.x][a.y], this.grid[b.x][b.y]] = [this.grid[b.x][b.y], this.grid[a.x][a.y]];
  }

  chains() {
    const found = [];
    for (let y = 0; y < HEIGHT; y++) found.push(...this.chainsAlong(WIDTH, (x) => ({ x, y })));
    for (let x = 0; x < WIDTH; x++) found.push(...this.chainsAlong(HEIGHT, (y) => ({ x, y })));
    return found;
  }

  chainsAlong(length, place) {
    const runs = [];
    let previous;
    for (let i = 0; i < length; i++) {
      const { x, y } = place(i);
      if (this.grid[x][y] !== previous) runs.push([]);
      runs.at(-1).push({ x, y });
      previous = this.grid[x][y];
    }
    return runs.filter((run) => run.length >= 3);
  }

  fall() {
    for (const column of this.grid) {
      for (let y = HEIGHT - 1; y > 0; y--) {
        if (column[y] !== HOLE) continue;
        let above = y - 1;
        while (above > 0 && column[above] === HOLE) above--;
        column[y] = column[above];
        column[above] = HOLE;
      }
    }
  }

  // New jewels drop in a column at a time, so the first one ends up lowest.
  topUp() {
    for (const column of this.grid) {
      for (let y = HEIGHT - 1; y >= 0; y--) {
        if (column[y] === HOLE) column[y] = this.nextJewel();
      }
    }
  }
}

module.exports = { Jewels };
