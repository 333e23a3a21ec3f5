import { sum } from "./arrays.js";
import { checkPaired, checkRows, InvalidInput } from "./checks.js";

/** Grows a Gini decision tree and returns its predict function. A maxDepth of null is no limit. */
export function trainTree(x, y, maxDepth = null) {
  checkPaired(x, y);
  const width = x[0].length;
  checkRows(x, width);
  if (maxDepth !== null && maxDepth < 0) throw new InvalidInput("maxDepth is negative");

  const samples = x.map((row, i) => ({ row, label: y[i] }));
  const root = grow(samples, maxDepth ?? Infinity);
  return (rows) => {
    checkRows(rows, width);
    return rows.map((row) => classify(root, row));
  };
}

const goesLeft = (row, { column, threshold }) => row[column] <= threshold;

function classify(node, row) {
  while (node.split) node = goesLeft(row, node.split) ? node.left : node.right;
  return node.label;
}

function grow(samples, depthLeft) {
  const counts = countLabels(samples);
  const split = counts.size > 1 && depthLeft > 0 ? bestSplit(samples) : null;
  if (!split) return { label: mostFrequent(counts) };
  const left = samples.filter(({ row }) => goesLeft(row, split));
  const right = samples.filter(({ row }) => !goesLeft(row, split));
  return { split, left: grow(left, depthLeft - 1), right: grow(right, depthLeft - 1) };
}

/** The first candidate with the lowest impurity, or null if there is none. */
function bestSplit(samples) {
  let best = null;
  for (const column of samples[0].row.keys()) {
    for (const split of candidates(samples, column)) {
      if (!best || split.impurity < best.impurity) best = split;
    }
  }
  return best;
}

/** A split at each midpoint of adjacent distinct values, from the lowest up. */
function* candidates(samples, column) {
  const sorted = samples.toSorted((a, b) => a.row[column] - b.row[column]);
  const n = sorted.length;
  const left = new Map();
  const right = countLabels(samples);
  for (let size = 1; size < n; size++) {
    const { row, label } = sorted[size - 1];
    add(left, label, 1);
    add(right, label, -1);
    const [low, high] = [row[column], sorted[size].row[column]];
    if (low === high) continue;
    const impurity = (size * gini(left, size) + (n - size) * gini(right, n - size)) / n;
    const midpoint = (low + high) / 2;
    // Between neighbouring doubles, the midpoint can round up to the higher one.
    yield { column, threshold: midpoint < high ? midpoint : low, impurity };
  }
}

function gini(counts, size) {
  return 1 - sum(Array.from(counts.values(), (count) => (count / size) ** 2));
}

/** A Map keeps the labels in order of appearance; an object would sort those that look like integers. */
function countLabels(samples) {
  const counts = new Map();
  for (const { label } of samples) add(counts, label, 1);
  return counts;
}

function add(counts, label, amount) {
  counts.set(label, (counts.get(label) ?? 0) + amount);
}

/** On a tie, the label that appeared first. */
function mostFrequent(counts) {
  const [label] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  return label;
}
