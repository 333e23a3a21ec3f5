const MULTIPLIER = 0x5deece66dn;

/** java.util.Random. The seed is a BigInt, as is the state, whose products do not fit in a double. */
export class JavaRandom {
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
