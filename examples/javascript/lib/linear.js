import { dot, mean, range } from "./arrays.js";
import { checkFinite, checkPaired, checkRows, InvalidInput } from "./checks.js";

/** Least squares with an intercept, by the normal equations of the centred data. Returns predict. */
export function trainLinear(x, y) {
  checkPaired(x, y);
  const width = x[0].length;
  checkRows(x, width);
  checkFinite(y);

  const columns = range(width).map((j) => x.map((row) => row[j]));
  const centred = columns.map(centre);
  const withTarget = [...centred, centre(y)];
  const slopes = solve(centred.map((column) => withTarget.map((other) => dot(column, other))));
  const intercept = mean(y) - dot(slopes, columns.map(mean));
  return (rows) => {
    checkRows(rows, width);
    return rows.map((row) => intercept + dot(slopes, row));
  };
}

function centre(values) {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

/** Gauss-Jordan elimination with partial pivoting, in place. Each row ends in its right-hand side. */
function solve(system) {
  const n = system.length;
  for (let j = 0; j < n; j++) {
    let pivot = j;
    for (let i = j + 1; i < n; i++) {
      if (Math.abs(system[i][j]) > Math.abs(system[pivot][j])) pivot = i;
    }
    if (system[pivot][j] === 0) throw new InvalidInput("the columns are linearly dependent");
    [system[j], system[pivot]] = [system[pivot], system[j]];
    for (let i = 0; i < n; i++) {
      if (i === j) continue;
      const factor = system[i][j] / system[j][j];
      system[i] = system[i].map((value, column) => value - factor * system[j][column]);
    }
  }
  return system.map((row, i) => row[n] / row[i]);
}
