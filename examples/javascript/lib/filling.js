import { mean } from "./arrays.js";
import { checkFinite, InvalidInput } from "./checks.js";

/** Replaces each null with the mean of the other values. */
export function fillMean(values) {
  const present = values.filter((value) => value !== null);
  if (present.length === 0) throw new InvalidInput("there is nothing to average");
  checkFinite(present);
  const filler = mean(present);
  return values.map((value) => value ?? filler);
}
