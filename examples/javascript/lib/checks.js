/** The caller's mistake, as opposed to a fault of the library. */
export class InvalidInput extends Error {}

export function checkPaired(first, second) {
  if (first.length !== second.length) {
    throw new InvalidInput(`lengths differ: ${first.length} and ${second.length}`);
  }
  if (first.length === 0) throw new InvalidInput("there are no rows");
}

export function checkFinite(values) {
  if (!values.every(Number.isFinite)) throw new InvalidInput("a value is not a finite number");
}

export function checkRows(rows, width) {
  for (const row of rows) {
    if (row.length !== width) throw new InvalidInput(`a row has ${row.length} values, not ${width}`);
    checkFinite(row);
  }
}
