// The chapter's program, with no adapter: it reads its tables from ML_DATA_DIR and prints six figures.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { fillMean } from "./lib/filling.js";
import { trainLinear } from "./lib/linear.js";
import { accuracy, f1, mae, precision, recall, rmse } from "./lib/metrics.js";
import { trainTree } from "./lib/tree.js";
import { crossValidate } from "./lib/validation.js";

// The chapter's files have no quoted fields.
function readColumns(file) {
  const text = readFileSync(join(process.env.ML_DATA_DIR, file), "utf8");
  const [names, ...rows] = text.trim().split(/\r?\n/).map((line) => line.split(","));
  return Object.fromEntries(names.map((name, column) => [name, rows.map((row) => row[column])]));
}

const filled = (cells) => fillMean(cells.map((cell) => (cell === "" ? null : Number(cell))));
const asRows = (columns) => columns[0].map((_, row) => columns.map((column) => column[row]));
const forSurvivors = (metric) => (actual, predicted) => metric(actual, predicted, "1");

function report(trainer, columns, y, metrics, digits) {
  for (const [name, { mean }] of Object.entries(crossValidate(trainer, asRows(columns), y, 5, 0n, metrics))) {
    console.log(`${name}: ${mean.toFixed(digits)}`);
  }
}

const { Survived, Pclass, Sex, Age } = readColumns("Survived.csv");
report(
  (x, y) => trainTree(x, y, 2),
  [filled(Pclass), filled(Age), Sex.map((sex) => Number(sex === "male"))],
  Survived,
  { accuracy, precision: forSurvivors(precision), recall: forSurvivors(recall), f1: forSurvivors(f1) },
  4,
);

const { SNS1, SNS2, actor, original, sales } = readColumns("cinema.csv");
report(trainLinear, [SNS1, SNS2, actor, original].map(filled), sales.map(Number), { rmse, mae }, 2);
