import type { Preset } from '../../experiment/lab';

const strategies = ['ft', 'er-balanced'];
const shared = { clipNorm: 0, weightDecay: 0, keepEpoch: 'last', curvePoints: 6, siStrength: 10 };
const small = { ...shared, batch: 32, generatorWidth: 64, generatorSteps: 300, generatorCode: 8 };
const own = { ...small, width: 128, learningRate: 0.002, buffer: 100, lambda: 1000 };
const hsu = { ...shared, layers: 2, width: 400, batch: 128, learningRate: 0.001, curvePoints: 4 };

export const classPresets: Record<string, Preset> = {
  points: {
    strategies,
    summary: 'simulated points in a plane, in under a second',
    settings: {
      ...small,
      scenario: 'domain',
      width: 32,
      epochs: 10,
      learningRate: 0.01,
      buffer: 30,
      lambda: 30,
      gated: 0.5,
    },
  },
  digits: {
    strategies,
    summary: 'simulated handwritten digits, in a second or two',
    settings: {
      ...small,
      source: 'digits',
      width: 100,
      epochs: 8,
      learningRate: 0.002,
      buffer: 200,
      lambda: 1e4,
      gated: 0.6,
    },
  },
  'split-mnist': {
    strategies,
    summary: "MNIST's digits, two at a time, by the protocol of Hsu et al.",
    data: ['mnist'],
    settings: { ...hsu, epochs: 4, buffer: 1100, lambda: 1e4 },
  },
  'permuted-mnist': {
    strategies,
    summary: 'all of MNIST under ten permutations of its pixels',
    data: ['mnist'],
    settings: {
      ...hsu,
      stream: 'permuted',
      tasks: 10,
      scenario: 'domain',
      epochs: 2,
      buffer: 1100,
      lambda: 100,
      siStrength: 1,
    },
  },
  'own-classes': {
    strategies,
    summary: 'for some thousands of your own pictures, rows or texts',
    settings: { ...own, epochs: 20 },
  },
  'own-few': {
    strategies,
    summary: 'the same for some dozens or hundreds, with more epochs',
    settings: { ...own, epochs: 100 },
  },
};
