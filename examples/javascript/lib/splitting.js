import { range } from "./arrays.js";
import { InvalidInput } from "./checks.js";
import { JavaRandom } from "./random.js";

/** 0..n-1 in the order that Java's Collections.shuffle gives. The seed is a BigInt. */
export function shuffle(n, seed) {
  if (n < 0) throw new InvalidInput("n is negative");
  const random = new JavaRandom(seed);
  const order = range(n);
  for (let i = n - 1; i > 0; i--) {
    const j = random.nextInt(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

/** Test rows are consecutive slices of the shuffled order; the first n mod k have one row more. */
export function kFold(n, k, seed) {
  if (k < 2 || k > n) throw new InvalidInput(`k must be from 2 to n = ${n}, not ${k}`);
  const order = shuffle(n, seed);
  const start = (fold) => fold * Math.floor(n / k) + Math.min(fold, n % k);
  return range(k).map((fold) => ({
    train: [...order.slice(0, start(fold)), ...order.slice(start(fold + 1))],
    test: order.slice(start(fold), start(fold + 1)),
  }));
}
