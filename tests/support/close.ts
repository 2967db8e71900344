import { expect } from 'vitest';

/** Every number is within `tolerance` of its partner, relative to the largest that is expected (or to `floor`). */
export function expectClose(actual, expected, tolerance = 1e-5, floor = 1) {
  const flat = (values) => (typeof values === 'number' ? [values] : Array.from(values).flat(2));
  const [got, wanted] = [flat(actual), flat(expected)];
  expect(got.length).toBe(wanted.length);
  const scale = wanted.reduce((most, value) => Math.max(most, Math.abs(value)), floor);
  const worst = got.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
  expect(worst / scale).toBeLessThanOrEqual(tolerance);
}
