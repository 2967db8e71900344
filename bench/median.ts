export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes some measurements in turn, several times over, and gives the median of each. */
export async function takingTurns(rounds: number, measures: (() => number | Promise<number>)[]): Promise<number[]> {
  const samples = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [i, measure] of measures.entries()) samples[i].push(await measure());
  return samples.map(median);
}

/** A peer that is missing measures as NaN. */
export const figure = (value: number, digits = 1, unit = ''): string =>
  Number.isNaN(value) ? '–' : value.toFixed(digits) + unit;
