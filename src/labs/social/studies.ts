// The studies of "Lifelong Knowledge-Enriched Social Event Representation Learning". A seed is an order of the tasks.
import type { DownstreamScore } from '../../core/learner';
import type { Settings, Value } from '../../core/settings';
import { representativeSettings } from '../../methods/shared/representatives';
import { compareStrategies } from '../../results/compare-strategies';
import { difference, downstreamBySeed, figureOf, paired, type Series } from '../../results/series';
import { estimateOver } from '../../results/statistics';
import { findingsOf, withTable, type Finding, type Study } from '../../results/study';
import { seriesAt } from '../../results/sweep';
import { validationName } from '../../training/measure';
import type { TestName } from './models/downstream/tests';
import { networkSettings } from './models/settings';

const [INTENTS, REACTIONS] = ['intent_accuracy', 'reaction_accuracy'];

const strategiesCompared = compareStrategies(
  [
    ['Average intent accuracy', INTENTS, 'average'],
    ['Average reaction accuracy', REACTIONS, 'average'],
    ['Intent BWT', INTENTS, 'backwardTransfer'],
  ],
  [
    'online-ewc above ft',
    'agem above online-ewc',
    'emr above agem',
    'a-emr above emr',
    'dr-emr above a-emr',
    'dr-emr above ft',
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

/** Names each series by its value of a setting, and by its strategy too if there are several. */
function namesBy(key: string, all: Series[]): string[] {
  return all.map(([{ spec }]) => {
    const strategy = all.some(([other]) => other.spec.strategy !== spec.strategy) ? [spec.strategy] : [];
    return [...strategy, ...(key in spec.settings ? [spec.settings[key]] : [])].join(', ');
  });
}

const having = (all: Series[], key: string, value: Value): Series =>
  all.find(([{ spec }]) => String(spec.settings[key]) === String(value)) ?? [];

/** Compares the values of one setting on validation events. */
function ablation(key: string, values: Value[], claims: string[], fixed = {}): Omit<Study, 'title' | 'summary'> {
  const { label } = ({ ...networkSettings, ...representativeSettings } as Settings)[key];
  const metrics = { Intents: validationName(INTENTS), Reactions: validationName(REACTIONS) };
  return {
    strategies: ['dr-emr'],
    settings: { ...fixed, [key]: values },
    analyse(all) {
      const lines = Object.entries(metrics).map(([name, metric]) => ({
        name,
        points: all.map((series) => figureOf(series, metric, 'average')),
      }));
      const chart = { xLabel: label, yLabel: 'Average validation accuracy', ticks: namesBy(key, all), lines };
      const columns = lines.map(({ name }) => ({ name: `${name}, on validation` }));
      const at = (value: string): Series => having(all, key, value);
      return {
        ...withTable(chart, label, columns),
        findings: findingsOf(claims, (a, b) => difference(at(a), at(b), metrics.Intents, 'average')),
        measure: 'validation intent accuracy',
      };
    },
  };
}

/** A downstream test at some values of β_E, of which the paper found the first best. */
function downstream(test: TestName, betas: number[], chance: string): Omit<Study, 'title' | 'summary'> {
  const models = { Trained: 'trained', 'Plain encoder': 'plain', [chance]: 'chance' } as const;
  const [best, ...others] = betas;
  return {
    strategies: ['dr-emr'],
    settings: { downstream: test, betaE: betas.toSorted() },
    analyse(all) {
      const finding = (name: string, beta: number, model: DownstreamScore['model']): Finding => {
        const ours = downstreamBySeed(having(all, 'betaE', best), test, 'trained');
        const theirs = downstreamBySeed(having(all, 'betaE', beta), test, model);
        return { claim: `β_E ${best} above ${name}`, gap: estimateOver(paired(ours, theirs)) };
      };
      const lines = Object.entries(models).map(([name, model]) => ({
        name,
        points: all.map((series) => estimateOver(downstreamBySeed(series, test, model))),
      }));
      return {
        ...withTable({ xLabel: 'β_E', yLabel: 'Accuracy', ticks: namesBy('betaE', all), lines }),
        findings: [
          finding('the plain encoder', best, 'plain'),
          ...others.map((beta) => finding(`${beta}`, beta, 'trained')),
        ],
        measure: 'accuracy',
      };
    },
  };
}

export const socialStudies: Record<string, Study> = {
  comparison: {
    title: 'Comparison',
    summary: 'Each method improves on the one before, and DR-EMR even improves on old tasks as it goes.',
    strategies: ['ft', 'online-ewc', 'agem', 'emr', 'a-emr', 'dr-emr', 'upp'],
    analyse: comparison,
  },
  encoder: {
    title: 'Encoders',
    summary: 'EventBERT, which the paper fine-tunes, is better than EventGRU.',
    ...ablation('encoder', ['gru', 'frozen', 'tuned'], ['tuned above gru', 'frozen above gru']),
  },
  pooling: {
    title: 'Pooling',
    summary: 'With the fine-tuned BERT, attentive pooling is best.',
    ...ablation('pooling', ['attentive', 'mean', 'cls'], ['attentive above mean', 'attentive above cls'], {
      encoder: 'tuned',
      batch: 16,
    }),
  },
  sampling: {
    title: 'Sampling',
    summary: 'A memory chosen by CURE is better than one chosen by k-means.',
    ...ablation('sampler', ['cure', 'kmeans'], ['cure above kmeans']),
  },
  'beta-e': {
    title: 'β_E',
    summary: 'A lower β_E is better for intents.',
    ...ablation('betaE', [0.1, 0.3, 0.5, 0.7, 0.9], ['0.1 above 0.5', '0.5 above 0.9']),
  },
  'hard-similarity': {
    title: 'Hard similarity',
    summary: 'h_C tells similar events from look-alikes, best at β_E = 0.5 (71.2%).',
    ...downstream('hard-similarity', [0.5, 0.3, 0.7], 'Chance'),
  },
  paraphrases: {
    title: 'Paraphrases',
    summary: 'h_C finds paraphrases better than BERT alone: 90.2% at β_E = 0.7, against 87.6%.',
    ...downstream('paraphrases', [0.7, 0.5], 'Majority class'),
  },
  socialiqa: {
    title: 'SocialIQA',
    summary: "The event vectors raise BERT-base's accuracy from 63.3% to 65.1%.",
    ...downstream('socialiqa', [0.5], 'Majority class'),
  },
};
