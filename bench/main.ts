// Each figure is measured beside its peer, taking turns, in this one run. See docs/performance.md.
import { cpus } from 'node:os';
import { bertBenchmark } from './bert';
import { mnistBenchmark } from './classes/mnist';
import { pointsBenchmark } from './classes/points';
import { classroomBenchmark } from './classroom';
import { clustersBenchmark } from './clusters';
import { forecastBenchmark } from './forecast';
import { gpuBenchmark } from './gpu';
import { growthBenchmark } from './growth';
import { importBenchmark } from './import';
import { sliderBenchmark } from './slider';
import { soakBenchmark } from './soak';
import { socialBenchmark } from './social';
import { startBenchmark } from './start';
import { largeRunBenchmark, stepBenchmark } from './step';
import { lessonsBenchmark } from './teaching/lessons';
import { markingBenchmark } from './teaching/marking';
import { threadsBenchmark, workersBenchmark } from './workers';

const benchmarks: Record<string, () => Promise<void> | void> = {
  step: stepBenchmark,
  large: largeRunBenchmark,
  clusters: clustersBenchmark,
  workers: workersBenchmark,
  threads: threadsBenchmark,
  growth: growthBenchmark,
  gpu: gpuBenchmark,
  slider: sliderBenchmark,
  social: socialBenchmark,
  bert: bertBenchmark,
  points: pointsBenchmark,
  mnist: mnistBenchmark,
  forecast: forecastBenchmark,
  import: importBenchmark,
  start: startBenchmark,
  lessons: lessonsBenchmark,
  marking: markingBenchmark,
  class: classroomBenchmark,
  soak: soakBenchmark,
};

const asked = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : Object.keys(benchmarks)) {
  if (!(name in benchmarks))
    throw new Error(`There is no benchmark ${name}. Choose from ${Object.keys(benchmarks).join(', ')}.`);
  await benchmarks[name]();
}
