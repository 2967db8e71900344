// Each figure is measured beside its peer, taking turns, in this one run. See docs/performance.md.
import { cpus } from 'node:os';
import { sliderBenchmark } from './slider';
import { socialBenchmark } from './social';
import { stepBenchmark } from './step';

const benchmarks: Record<string, () => Promise<void>> = {
  step: stepBenchmark,
  slider: sliderBenchmark,
  social: socialBenchmark,
};

const asked = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : Object.keys(benchmarks)) {
  if (!(name in benchmarks))
    throw new Error(`There is no benchmark ${name}. Choose from ${Object.keys(benchmarks).join(', ')}.`);
  await benchmarks[name]();
}
