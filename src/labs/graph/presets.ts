import type { Preset } from '../../experiment/lab';

const strategies = ['ft', 'full'];

const paper = {
  dim: 100,
  history: 10,
  dropout: 0.5,
  epochs: 20,
  learningRate: 0.001,
  schedule: 'paper',
  lambda: 10,
  alpha: 0.9,
};

export const graphPresets: Record<string, Preset> = {
  playground: {
    summary: 'a tiny model on the simulated world, in seconds',
    strategies,
    settings: {
      tasks: 5,
      shift: 0.9,
      dim: 16,
      history: 3,
      dropout: 0.1,
      epochs: 6,
      batch: 128,
      learningRate: 0.03,
      lambda: 10,
      alpha: 0.9,
      buffer: 400,
    },
  },
  classroom: {
    summary: "a small model on a real dataset's 500 busiest entities",
    data: ['icews14'],
    strategies,
    settings: {
      topEntities: 500,
      tasks: 6,
      dim: 32,
      history: 5,
      dropout: 0.2,
      epochs: 5,
      batch: 256,
      learningRate: 0.01,
      lambda: 3,
      alpha: 0.9,
      buffer: 1500,
    },
  },
  forecast: {
    summary: "the field's protocol: learn the past, and be scored on what comes next",
    data: ['icews14-regcn'],
    strategies: ['ft', 'recurrence'],
    settings: {
      splitBy: 'periods',
      tasks: 1,
      trainShare: 0.8,
      filter: 'time',
      model: 'counts',
      backOff: 'on',
      dim: 32,
      history: 10,
      dropout: 0.3,
      epochs: 1,
      batch: 64,
      learningRate: 0.007,
      schedule: 'linear',
      lambda: 3,
      alpha: 0.9,
      buffer: 3000,
    },
  },
  'icews-m': {
    summary: "the paper's ICEWS-M: 13 months, with its full-size model",
    data: ['icews-m'],
    strategies,
    settings: { ...paper, window: 'month', tasks: 13, buffer: 3000, batch: 256 },
  },
  'icews-2m': {
    summary: "the paper's ICEWS-2M: 13 tasks of two months",
    data: ['icews-2m'],
    strategies,
    settings: { ...paper, window: 'two-months', tasks: 13, buffer: 5000, batch: 512 },
  },
  gdelt: {
    summary: "the paper's GDELT: 21 days",
    data: ['gdelt'],
    strategies,
    settings: { ...paper, window: 'day', tasks: 21, trainShare: 0.6, buffer: 3000, batch: 256 },
  },
};
