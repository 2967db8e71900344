import { dim, dropout } from '../../../compute/parameters';
import type { Settings } from '../../../core/settings';
import { MODEL_SETTING } from '../../../pretrained/files';
import { frozenModel } from '../../../pretrained/frozen';

export const networkSettings = {
  encoder: {
    label: 'Encoder',
    help: 'What reads the words. Each BERT is a download.',
    default: 'gru',
    choices: { gru: 'EventGRU', frozen: 'EventBERT, frozen', tuned: 'EventBERT, fine-tuned' },
  },
  pooling: {
    label: 'Pooling',
    help: 'How token states become one vector. [CLS] needs the fine-tuned BERT.',
    default: 'attentive',
    choices: { attentive: 'Attentive', mean: 'Mean', cls: '[CLS] with an attribute token' },
  },
  dim: { ...dim, default: 64 },
  dropout: { ...dropout, default: 0.2 },
  betaE: {
    label: 'β_E',
    help: 'The weight of paraphrases in the loss. Intents and reactions have 1 − β_E.',
    default: 0.5,
    min: 0,
    max: 1,
    stops: Array.from({ length: 11 }, (_, i) => i / 10),
    sweep: [0.1, 0.3, 0.5, 0.7, 0.9],
  },
  temperature: {
    label: 'Temperature',
    help: 'What the cosines are divided by in the loss.',
    default: 0.1,
    min: 0.001,
    max: 10,
    addedLater: true,
  },
  mined: {
    label: 'Mined negatives',
    help: 'Semi-hard false answers for each example, beside the random ones.',
    default: 2,
    min: 0,
    max: 16,
    whole: true,
  },
  pretrainEpochs: {
    label: 'Pre-training epochs',
    help: 'Passes over the paraphrase pairs before the first task.',
    default: 2,
    min: 0,
    max: 1000,
    whole: true,
  },
} satisfies Settings;

/** What only one encoder reads. */
export const encoderSettings = {
  gru: {},
  frozen: { frozenModel },
  tuned: {
    tunedModel: {
      label: 'Fine-tuned model',
      help: 'The BERT to fine-tune, with safetensors weights.',
      default: 'sentence-transformers/all-MiniLM-L6-v2',
      ...MODEL_SETTING,
    },
    tunedLayers: {
      label: 'Layers trained',
      help: "How many of BERT's top layers are trained. With all of them, its embeddings are too.",
      default: 1,
      min: 1,
      max: 48,
      whole: true,
    },
    tunedRate: {
      label: "BERT's rate",
      help: "BERT's learning rate, as a share of the heads'.",
      default: 0.03,
      min: 0,
      max: 1,
    },
  },
} satisfies Record<string, Settings>;
