export const range = (n) => Array.from({ length: n }, (_, i) => i);

export const pick = (values, indices) => indices.map((i) => values[i]);

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mean = (values) => sum(values) / values.length;

export const dot = (first, second) => sum(first.map((value, i) => value * second[i]));
