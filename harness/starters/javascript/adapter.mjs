// Connects the library to the harness: one JSON request per line in, one reply per line out.
// Stdout is for replies, so log with console.error.

import { createInterface } from "node:readline";

import * as library from "./evaluation.mjs";

// To add an operation, write its function in evaluation.mjs and give it a line here.
const OPERATIONS = {
  shuffle: (a) => library.shuffle(a.n, BigInt(a.seed)),
  k_fold: (a) => library.kFold(a.n, a.k, BigInt(a.seed)),
  accuracy: (a) => library.accuracy(a.actual, a.predicted),
  mse: (a) => library.mse(numbers(a.actual), numbers(a.predicted)),
};

const HELLO = { protocol: 1, name: "javascript", operations: Object.keys(OPERATIONS), generators: ["java"] };

// JSON has no NaN or Infinity, so they travel as strings.
const numbers = (values) => values.map((value) => (typeof value === "string" ? Number(value) : value));
const spellNonFinite = (_key, value) =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

function answer({ id, op, args }) {
  try {
    return { id, result: op === "hello" ? HELLO : OPERATIONS[op](args) };
  } catch (error) {
    if (error instanceof library.InvalidInput) return { id, rejected: error.message };
    return { id, error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line)), spellNonFinite));
}
