import { mean } from "./arrays.js";
import { checkFinite, checkPaired } from "./checks.js";

const ratioOrZero = (numerator, denominator) => (denominator === 0 ? 0 : numerator / denominator);

export function confusionMatrix(actual, predicted, positive) {
  checkPaired(actual, predicted);
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  actual.forEach((label, i) => {
    if (predicted[i] === positive) counts[label === positive ? "tp" : "fp"]++;
    else counts[label === positive ? "fn" : "tn"]++;
  });
  return counts;
}

export function accuracy(actual, predicted) {
  checkPaired(actual, predicted);
  return actual.filter((label, i) => label === predicted[i]).length / actual.length;
}

export function precision(actual, predicted, positive) {
  const { tp, fp } = confusionMatrix(actual, predicted, positive);
  return ratioOrZero(tp, tp + fp);
}

export function recall(actual, predicted, positive) {
  const { tp, fn } = confusionMatrix(actual, predicted, positive);
  return ratioOrZero(tp, tp + fn);
}

export function f1(actual, predicted, positive) {
  const p = precision(actual, predicted, positive);
  const r = recall(actual, predicted, positive);
  return ratioOrZero(2 * p * r, p + r);
}

export function mse(actual, predicted) {
  return mean(errors(actual, predicted).map((error) => error * error));
}

export function rmse(actual, predicted) {
  return Math.sqrt(mse(actual, predicted));
}

export function mae(actual, predicted) {
  return mean(errors(actual, predicted).map(Math.abs));
}

function errors(actual, predicted) {
  checkPaired(actual, predicted);
  checkFinite(actual);
  checkFinite(predicted);
  return actual.map((value, i) => value - predicted[i]);
}
