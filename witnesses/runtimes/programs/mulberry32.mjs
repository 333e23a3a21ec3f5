// Answers the requests of record.py. JavaScript has no seeded generator, so what Node witnesses is its arithmetic.
import { readFileSync } from "node:fs";

console.log(`Node.js ${process.versions.node}`);
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [kind, seed, ...numbers] = line.trim().split(" ");
  let state = Number(seed);
  const below = (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let z = Math.imul(state ^ (state >>> 15), state | 1);
    z ^= z + Math.imul(z ^ (z >>> 7), z | 61);
    return Math.floor((((z ^ (z >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
  const shuffled = (n) => {
    const items = [...Array(n).keys()];
    for (let i = n - 1; i > 0; i--) {
      const j = below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  };
  console.log(JSON.stringify(kind === "draws" ? numbers.map(Number).map(below) : shuffled(Number(numbers[0]))));
}
