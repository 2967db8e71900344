// What the command `table2` says of a benchmark.
import { mean } from '../../core/arrays';
import type { Dataset } from '../../datasets/dataset';
import { dataName, headlineOf, presetExperiment, type Experiment } from '../../experiment/experiment';
import { expand } from '../../experiment/runs';
import { calendarSettings } from '../../io/calendar';
import { estimateInWords } from '../../results/series';
import type { GraphDataset } from './data/graph';
import { streamOf } from './problem';
import { PAPER_SIZES, TABLE2_FIGURES, type Table2Row } from './table2';

/** The settings that are not the paper's. */
export function changesIn(benchmark: string, { settings }: Experiment): string[] {
  const usual = presetExperiment(benchmark).settings;
  return Object.keys(usual)
    .filter((key) => !(key in calendarSettings) && settings[key].join() !== usual[key].join())
    .map((key) => `${key}=${settings[key].join()}`);
}

/** The lines above a benchmark's table. */
export function captionOf(benchmark: string, experiment: Experiment, dataset?: Dataset): string[] {
  const [{ settings, seed }] = expand(experiment);
  const { tasks } = streamOf(dataset as GraphDataset, settings, seed);
  const sizes = (['train', 'test'] as const).map((part) =>
    Math.round(mean(tasks.map((task) => task[part].length))).toLocaleString('en'),
  );
  const changes = changesIn(benchmark, experiment);
  return [
    `${benchmark.toUpperCase()}, on ${dataName(experiment)} from ${tasks[0].name.split(' to ')[0]} to ${tasks.at(-1)?.name.split(' to ').at(-1)} (${headlineOf(experiment)})`,
    `${tasks.length} tasks of ${sizes.join('/')} training/test events. The paper has ${PAPER_SIZES[benchmark]}.`,
    ...(changes.length > 0 ? [`These settings are not the paper's: ${changes.join(', ')}.`] : []),
  ];
}

export const cellsOf = (rows: Table2Row[]): string[][] => [
  ['', ...TABLE2_FIGURES.flatMap(([name]) => name.split(' '))],
  ['strategy', ...TABLE2_FIGURES.flatMap(() => ['paper', 'ours'])],
  ...rows.map(({ strategy, cells }) => [
    strategy,
    ...cells.flatMap(({ paper, ours }) => [paper.toFixed(3), estimateInWords(ours)]),
  ]),
];
