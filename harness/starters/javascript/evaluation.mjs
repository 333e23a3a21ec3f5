// The code under test. It knows nothing of the harness.

/** The caller's mistake, as opposed to a fault of the library. */
export class InvalidInput extends Error {}

/** 0..n-1 in the order that Java's Collections.shuffle gives. The seed is a BigInt. */
export function shuffle(n, seed) {
  if (n < 0) throw new InvalidInput("n is negative");
  const random = new JavaRandom(seed);
  const order = Array.from({ length: n }, (_, i) => i);
  for (let i = n - 1; i > 0; i--) {
    const j = random.nextInt(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}

/** Test rows are consecutive slices of the shuffled order; the first n mod k have one row more. */
export function kFold(n, k, seed) {
  if (k < 2 || k > n) throw new InvalidInput("k must be from 2 to n");
  const order = shuffle(n, seed);
  const start = (fold) => fold * Math.floor(n / k) + Math.min(fold, n % k);
  return Array.from({ length: k }, (_, fold) => ({
    train: [...order.slice(0, start(fold)), ...order.slice(start(fold + 1))],
    test: order.slice(start(fold), start(fold + 1)),
  }));
}

export function accuracy(actual, predicted) {
  checkPaired(actual, predicted);
  return actual.filter((label, i) => label === predicted[i]).length / actual.length;
}

export function mse(actual, predicted) {
  checkPaired(actual, predicted);
  if (![...actual, ...predicted].every(Number.isFinite)) throw new InvalidInput("a value is not finite");
  return actual.reduce((total, value, i) => total + (value - predicted[i]) ** 2, 0) / actual.length;
}

function checkPaired(actual, predicted) {
  if (actual.length !== predicted.length) throw new InvalidInput("lengths differ");
  if (actual.length === 0) throw new InvalidInput("there are no rows");
}

const MULTIPLIER = 0x5deece66dn;

/** java.util.Random. The seed is a BigInt, as is the state, whose products do not fit in a double. */
class JavaRandom {
  #state;

  constructor(seed) {
    this.#state = BigInt.asUintN(48, seed ^ MULTIPLIER);
  }

  /** A uniform draw from 0 to bound - 1. */
  nextInt(bound) {
    const isPowerOfTwo = (bound & (bound - 1)) === 0;
    if (isPowerOfTwo) return Math.floor((this.#next31Bits() / 2 ** 31) * bound);
    for (;;) {
      const bits = this.#next31Bits();
      const value = bits % bound;
      if (bits - value + bound - 1 < 2 ** 31) return value;
    }
  }

  #next31Bits() {
    this.#state = BigInt.asUintN(48, this.#state * MULTIPLIER + 11n);
    return Number(this.#state >> 17n);
  }
}
