// ml.js as a port. Its answers pass through as they are.
// k-fold is left out: ml-cross-validation draws from Math.random, and takes neither a seed nor a generator.
const { createInterface } = require("node:readline");
const { DecisionTreeClassifier } = require("ml-cart");
const { ConfusionMatrix } = require("ml-confusion-matrix");
const { leaveOneOut } = require("ml-cross-validation");
const LinearRegression = require("ml-regression-multivariate-linear");

const numbers = (values) => values.map((value) => (Array.isArray(value) ? numbers(value) : Number(value)));

const onLabel = (measure) => ({ actual, predicted, positive }) => {
  const labels = [positive, ...actual, ...predicted];
  return measure(ConfusionMatrix.fromLabels(actual, predicted, { labels }), positive);
};

const operations = {
  confusion_matrix: onLabel((matrix, label) => {
    const [[tp, fn], [fp, tn]] = matrix.getConfusionTable(label);
    return { tp, fp, fn, tn };
  }),
  accuracy: ({ actual, predicted }) => ConfusionMatrix.fromLabels(actual, predicted).getAccuracy(),
  precision: onLabel((matrix, label) => matrix.getPositivePredictiveValue(label)),
  recall: onLabel((matrix, label) => matrix.getTruePositiveRate(label)),
  f1: onLabel((matrix, label) => matrix.getF1Score(label)),
  multiclass_confusion_matrix: ({ actual, predicted, labels }) =>
    ConfusionMatrix.fromLabels(actual, predicted, { labels }).getMatrix(),

  tree_predict({ x, y, max_depth, x_new }) {
    const labels = [...new Set(y)].sort();
    const tree = new DecisionTreeClassifier({
      maxDepth: max_depth ?? Infinity,
      minNumSamples: 1,
      gainThreshold: -Infinity,
    });
    tree.train(numbers(x), y.map((label) => labels.indexOf(label)));
    return tree.predict(numbers(x_new)).map((code) => labels[code]);
  },

  linear_predict({ x, y, x_new }) {
    const targets = numbers(y).map((target) => [target]);
    return new LinearRegression(numbers(x), targets, { statistics: false }).predict(numbers(x_new)).flat();
  },

  leave_one_out({ n }) {
    const rows = Array.from({ length: n }, (_, row) => row);
    const splits = [];
    leaveOneOut(rows, rows, (train, _, test) => {
      splits.push({ train, test });
      return test;
    });
    return splits;
  },
};

function reply({ op, args }) {
  if (op === "hello") return { result: { protocol: 1, name: "mljs", operations: Object.keys(operations) } };
  try {
    return { result: operations[op](args) };
  } catch (error) {
    // The libraries refuse input with an Error or a RangeError; a TypeError is a fault.
    return { [error instanceof TypeError ? "error" : "rejected"]: error.message };
  }
}

const spelled = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...reply(request) }, spelled));
});
