import type { DownstreamScore } from '../../core/learner';
import type { Settings, Value } from '../../core/settings';
import { representativeSettings } from '../../methods/shared/representatives';
import { compareStrategies } from '../../results/compare-strategies';
import { difference, downstreamBySeed, figureOf, paired, type Series } from '../../results/series';
import { estimateOver } from '../../results/statistics';
import type { Study } from '../../results/study';
import { seriesAt } from '../../results/sweep';
import { validationName } from '../../training/measure';
import { TEST_TITLES, type TestName } from './models/downstream/tests';
import { networkSettings } from './models/settings';
// The studies of "Lifelong Knowledge-Enriched Social Event Representation Learning". A seed is an order of the tasks.

const [INTENTS, REACTIONS] = ['intent_accuracy', 'reaction_accuracy'];

const strategiesCompared = compareStrategies(
  [
    ['Average intent accuracy', INTENTS, 'average'],
    ['Average reaction accuracy', REACTIONS, 'average'],
    ['Intent BWT', INTENTS, 'backwardTransfer'],
  ],
  [
    ['online-ewc', 'ft'],
    ['agem', 'online-ewc'],
    ['emr', 'agem'],
    ['a-emr', 'emr'],
    ['dr-emr', 'a-emr'],
    ['dr-emr', 'ft'],
  ],
);

const comparison: Study['analyse'] = (all) => {
  const result = strategiesCompared(all);
  const [best, base] = ['dr-emr', 'ft'].map((strategy) => seriesAt(all, strategy, {}) ?? []);
  const findings = [
    ...result.findings,
    { claim: 'dr-emr above ft on reactions', gap: difference(best, base, REACTIONS, 'average') },
    { claim: "dr-emr's BWT above zero", gap: figureOf(best, INTENTS, 'backwardTransfer') },
  ];
  return { ...result, findings };
};

/** A series by its value of a setting, and by its strategy too where that is needed to tell it from the others. */
function nameOf([{ spec }]: Series, all: Series[], key: string): string {
  const strategy = all.some(([other]) => other.spec.strategy !== spec.strategy) ? [spec.strategy] : [];
  return [...strategy, ...(key in spec.settings ? [spec.settings[key]] : [])].join(', ');
}

const having = (all: Series[], key: string, value: Value): Series =>
  all.find(([{ spec }]) => spec.settings[key] === value) ?? [];

/** The values of one setting, on validation events. In each of the `claims`, the paper has the first above the second. */
function ablation(
  key: string,
  values: Value[],
  claims: [Value, Value][],
  fixed = {},
): Omit<Study, 'title' | 'summary'> {
  const { label } = ({ ...networkSettings, ...representativeSettings } as Settings)[key];
  const metrics = { Intents: validationName(INTENTS), Reactions: validationName(REACTIONS) };
  return {
    strategies: ['dr-emr'],
    settings: { ...fixed, [key]: values },
    analyse: (all) => ({
      chart: {
        xLabel: label,
        yLabel: 'Average validation accuracy',
        ticks: all.map((series) => nameOf(series, all, key)),
        lines: Object.entries(metrics).map(([name, metric]) => ({
          name,
          points: all.map((series) => figureOf(series, metric, 'average')),
        })),
      },
      table: {
        heading: label,
        columns: Object.keys(metrics).map((name) => ({ name: `${name}, on validation` })),
        rows: all.map((series) => ({
          name: nameOf(series, all, key),
          cells: Object.values(metrics).map((metric) => figureOf(series, metric, 'average')),
        })),
      },
      findings: claims.map(([a, b]) => ({
        claim: `${a} above ${b}`,
        gap: difference(having(all, key, a), having(all, key, b), metrics.Intents, 'average'),
      })),
      measure: 'validation intent accuracy',
    }),
  };
}

/** A downstream test at some values of β_E, of which the paper found the first best. */
function downstream(test: TestName, summary: string, betas: number[], chance: string): Study {
  const models: [string, DownstreamScore['model']][] = [
    ['Trained', 'trained'],
    ['Plain encoder', 'plain'],
    [chance, 'chance'],
  ];
  const [best, ...others] = betas;
  return {
    title: test === 'paraphrases' ? 'Paraphrases' : TEST_TITLES[test],
    summary,
    strategies: ['dr-emr'],
    settings: { downstream: test, betaE: betas.toSorted() },
    analyse(all) {
      const at = (beta: number, model: DownstreamScore['model'] = 'trained'): Map<number, number> =>
        downstreamBySeed(having(all, 'betaE', beta), test, model);
      const score = (series: Series, model: DownstreamScore['model']): ReturnType<typeof estimateOver> =>
        estimateOver(downstreamBySeed(series, test, model));
      return {
        chart: {
          xLabel: 'β_E',
          yLabel: 'Accuracy',
          ticks: all.map((series) => nameOf(series, all, 'betaE')),
          lines: models.map(([name, model]) => ({ name, points: all.map((series) => score(series, model)) })),
        },
        table: {
          heading: 'β_E',
          columns: models.map(([name]) => ({ name })),
          rows: all.map((series) => ({
            name: nameOf(series, all, 'betaE'),
            cells: models.map(([, model]) => score(series, model)),
          })),
        },
        findings: [
          { claim: `β_E ${best} above the plain encoder`, gap: estimateOver(paired(at(best), at(best, 'plain'))) },
          ...others.map((beta) => ({
            claim: `β_E ${best} above ${beta}`,
            gap: estimateOver(paired(at(best), at(beta))),
          })),
        ],
        measure: 'accuracy',
      };
    },
  };
}

export const socialStudies: Record<string, Study> = {
  comparison: {
    title: 'Comparison',
    summary: 'Each safeguard improves on the one before, and DR-EMR even improves on old tasks as it goes.',
    strategies: ['ft', 'online-ewc', 'agem', 'emr', 'a-emr', 'dr-emr', 'upp'],
    analyse: comparison,
  },
  encoder: {
    title: 'Encoders',
    summary: 'EventBERT, which the paper fine-tunes, is better than EventGRU.',
    ...ablation(
      'encoder',
      ['gru', 'frozen', 'tuned'],
      [
        ['tuned', 'gru'],
        ['frozen', 'gru'],
      ],
    ),
  },
  pooling: {
    title: 'Pooling',
    summary: 'With the fine-tuned BERT, attentive pooling is best.',
    ...ablation(
      'pooling',
      ['attentive', 'mean', 'cls'],
      [
        ['attentive', 'mean'],
        ['attentive', 'cls'],
      ],
      { encoder: 'tuned', batch: 16 },
    ),
  },
  sampling: {
    title: 'Sampling',
    summary: 'A memory chosen by CURE is better than one chosen by k-means.',
    ...ablation('sampler', ['cure', 'kmeans'], [['cure', 'kmeans']]),
  },
  'beta-e': {
    title: 'β_E',
    summary: 'A lower β_E is better for intents.',
    ...ablation(
      'betaE',
      [0.1, 0.3, 0.5, 0.7, 0.9],
      [
        [0.1, 0.5],
        [0.5, 0.9],
      ],
    ),
  },
  'hard-similarity': downstream(
    'hard-similarity',
    'h_C tells similar events from look-alikes, best at β_E = 0.5 (71.2%).',
    [0.5, 0.3, 0.7],
    'Chance',
  ),
  paraphrases: downstream(
    'paraphrases',
    'h_C finds paraphrases better than BERT alone: 90.2% at β_E = 0.7, against 87.6%.',
    [0.7, 0.5],
    'Majority class',
  ),
  socialiqa: downstream(
    'socialiqa',
    "The event vectors raise BERT-base's accuracy from 63.3% to 65.1%.",
    [0.5],
    'Majority class',
  ),
};
