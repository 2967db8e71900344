// A small study of a plug-in: choose its threshold on validation scores, and compare it with fine-tuning, seed by seed.
// Run it with `node study.mjs`. Its data is simulated.
import { run } from 'forgetting-lab';

const [seeds, thresholds] = [
  [0, 1, 2],
  [0.003, 0.03],
];

const { summary } = await run({
  preset: 'points',
  strategies: ['ft', 'l1'],
  seeds,
  settings: { threshold: thresholds },
  plugins: [new URL('l1.mjs', import.meta.url)],
});

/** @type {(metric: string, strategy: string, threshold?: number) => number[]} */
const bySeed = (metric, strategy, threshold) =>
  summary
    .filter((row) => row.metric === metric && row.strategy === strategy && row.threshold === threshold)
    .map((row) => row.average);
/** @type {(values: number[]) => number} */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const validation = thresholds.map((threshold) => mean(bySeed('valid_accuracy', 'l1', threshold)));
const best = thresholds[validation.indexOf(Math.max(...validation))];
const [plain, anchored] = [bySeed('accuracy', 'ft'), bySeed('accuracy', 'l1', best)];

console.log(`The best threshold on validation is ${best}.`);
console.table(seeds.map((seed, i) => ({ seed, ft: plain[i], l1: anchored[i] })));
console.log(`On test examples, l1 differs from ft by ${(mean(anchored) - mean(plain)).toFixed(3)}.`);
