import { expect, onTestFinished, test, vi } from 'vitest';
import { quickest } from '../../../src/runtime/measure-cost';

/** Times an action that takes each of these milliseconds in turn, and then the last for ever, on a made-up clock. */
async function timed(...durations) {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  let tries = 0;
  const seconds = await quickest(async () => vi.advanceTimersByTime(durations[tries++] ?? durations.at(-1)));
  return { seconds, tries };
}

test('a slow start does not set the timing', async () => {
  expect((await timed(200, 90, 40, 5)).seconds).toBe(0.005);
});

test('a step that takes seconds is timed only twice', async () => {
  expect(await timed(5000, 3000)).toEqual({ seconds: 3, tries: 2 });
});
