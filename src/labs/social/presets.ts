import type { Preset } from '../../experiment/lab';
import { THREE_DOMAINS } from './data/catalogue';

const strategies = ['ft', 'dr-emr'];
const shared = { batch: 64, epochs: 4, clipNorm: 0, weightDecay: 0, keepEpoch: 'last', lambda: 100, alpha: 0.9 };

export const socialPresets: Record<string, Preset> = {
  'social-playground': {
    strategies,
    summary: 'a tiny EventGRU on the simulated society, in seconds',
    settings: {
      ...shared,
      encoder: 'gru',
      dim: 32,
      dropout: 0.1,
      epochs: 8,
      batch: 32,
      learningRate: 0.025,
      buffer: 240,
      replacement: 'equal',
      curvePoints: 6,
    },
  },
  'social-classroom': {
    strategies,
    summary: 'a frozen BERT on real events, 1,000 a task at most',
    data: THREE_DOMAINS.names,
    settings: {
      ...shared,
      encoder: 'frozen',
      dim: 128,
      dropout: 0.1,
      learningRate: 0.001,
      buffer: 600,
      curvePoints: 4,
    },
  },
  'social-similarity': {
    strategies: ['dr-emr'],
    summary: "the paper's whole method with a fine-tuned BERT, in minutes",
    data: [...THREE_DOMAINS.names, 'quora'],
    settings: {
      ...shared,
      encoder: 'tuned',
      tunedLayers: 3,
      tunedRate: 0.1,
      dim: 128,
      dropout: 0,
      temperature: 0.3,
      learningRate: 0.001,
      batch: 32,
      epochs: 2,
      eventsPerTask: 150,
      buffer: 120,
      pretrainPairs: 100,
      pretrainEvents: 5000,
      pretrainEpochs: 1,
      curvePoints: 1,
    },
  },
};
