import { mean, pick } from "./arrays.js";
import { checkPaired } from "./checks.js";
import { kFold } from "./splitting.js";

/**
 * Each metric's score on every fold, and their unweighted mean.
 * A trainer is (x, y) => predict; `metrics` maps names to (actual, predicted) => number.
 */
export function crossValidate(trainer, x, y, k, seed, metrics) {
  checkPaired(x, y);
  const outcomes = kFold(x.length, k, seed).map(({ train, test }) => {
    const predict = trainer(pick(x, train), pick(y, train));
    return { actual: pick(y, test), predicted: predict(pick(x, test)) };
  });
  return Object.fromEntries(
    Object.entries(metrics).map(([name, metric]) => {
      const folds = outcomes.map(({ actual, predicted }) => metric(actual, predicted));
      return [name, { folds, mean: mean(folds) }];
    }),
  );
}
