/** How many events fall in each of some equal spans of time. */
interface Timeline {
  starts: number[];
  counts: number[];
  width: number;
}

const MOST_SPANS = 120;

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** `times` are in order. A span is a whole number of the data's own steps, or its bars would show a false rhythm. */
export function timelineOf(times: Float64Array): Timeline {
  const [first, last] = [times[0], times[times.length - 1]];
  let step = 0;
  for (let i = 1; i < times.length && step !== 1; i++) step = commonDivisor(step, times[i] - times[i - 1]);
  step ||= 1;
  const width = step * Math.ceil(((last - first) / step + 1) / MOST_SPANS);
  const counts = Array<number>(Math.floor((last - first) / width) + 1).fill(0);
  for (const time of times) counts[Math.floor((time - first) / width)]++;
  return { starts: counts.map((_, span) => first + span * width), counts, width };
}
