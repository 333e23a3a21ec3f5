// Connects the library to the harness: one JSON request per line in, one reply per line out.

import { createInterface } from "node:readline";

import { InvalidInput } from "./lib/checks.js";
import { fillMean } from "./lib/filling.js";
import { trainLinear } from "./lib/linear.js";
import { accuracy, confusionMatrix, f1, mae, mse, precision, recall, rmse } from "./lib/metrics.js";
import { kFold, shuffle } from "./lib/splitting.js";
import { trainTree } from "./lib/tree.js";
import { crossValidate } from "./lib/validation.js";

// JSON has no NaN or Infinity, so they travel as strings.
const numbers = (values) => values.map((value) => (typeof value === "string" ? Number(value) : value));
const rows = (table) => table.map(numbers);
const spellNonFinite = (_key, value) =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

const METRICS = { accuracy, precision, recall, f1, mse, rmse, mae };

function crossValidateByName({ model, max_depth, x, y, k, seed, metrics, positive }) {
  const [trainer, targets] =
    model === "tree" ? [(x, y) => trainTree(x, y, max_depth), y] : [trainLinear, numbers(y)];
  const scorers = Object.fromEntries(
    metrics.map((name) => [name, (actual, predicted) => METRICS[name](actual, predicted, positive)]),
  );
  return crossValidate(trainer, rows(x), targets, k, BigInt(seed), scorers);
}

const OPERATIONS = {
  shuffle: (a) => shuffle(a.n, BigInt(a.seed)),
  k_fold: (a) => kFold(a.n, a.k, BigInt(a.seed)),
  confusion_matrix: (a) => confusionMatrix(a.actual, a.predicted, a.positive),
  accuracy: (a) => accuracy(a.actual, a.predicted),
  precision: (a) => precision(a.actual, a.predicted, a.positive),
  recall: (a) => recall(a.actual, a.predicted, a.positive),
  f1: (a) => f1(a.actual, a.predicted, a.positive),
  mse: (a) => mse(numbers(a.actual), numbers(a.predicted)),
  rmse: (a) => rmse(numbers(a.actual), numbers(a.predicted)),
  mae: (a) => mae(numbers(a.actual), numbers(a.predicted)),
  fill_mean: (a) => fillMean(numbers(a.values)),
  tree_predict: (a) => trainTree(rows(a.x), a.y, a.max_depth)(rows(a.x_new)),
  linear_predict: (a) => trainLinear(rows(a.x), numbers(a.y))(rows(a.x_new)),
  cross_validate: crossValidateByName,
};

const HELLO = { protocol: 1, name: "javascript", operations: Object.keys(OPERATIONS), generators: ["java"] };

function answer({ id, op, args }) {
  try {
    return { id, result: op === "hello" ? HELLO : OPERATIONS[op](args) };
  } catch (error) {
    return error instanceof InvalidInput ? { id, rejected: error.message } : { id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line)), spellNonFinite));
}
