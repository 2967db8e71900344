import { InputError } from '../../core/errors';
import type { Settings } from '../../core/settings';
import { corpusSettings } from '../../data/social/corpus';
import { SIMULATED_SOCIAL_NAME, simulateSocialEvents } from '../../data/social/simulated';
import { downstreamSettings } from '../../models/downstream/tests';
import { EVENT_METRICS } from '../../models/event-encoder/learner';
import { encoderSettings, networkSettings } from '../../models/event-encoder/settings';
import type { Lab } from '../lab';
import { poseSocialProblem } from './problem';
import { paraphraseSettings } from './stream';

type Encoder = keyof typeof encoderSettings;

export const socialEvents: Lab = {
  name: 'social-events',
  title: 'Social events',
  paper: 'Lifelong Knowledge-Enriched Social Event Representation Learning',
  metrics: EVENT_METRICS,
  watched: Object.keys(EVENT_METRICS),
  chance: 0.25,
  simulatedName: SIMULATED_SOCIAL_NAME,
  presets: { simulated: 'social-playground', real: 'social-classroom' },
  studySeeds: [0, 1, 2, 3, 4, 5],
  offers: 'anchors',
  ignores: ['representation'],
  hallmark: {
    key: 'encoder',
    inWords: (values) => values.map((value) => networkSettings.encoder.choices[value as Encoder]).join('; '),
  },
  modelKey: 'encoder',
  dataSettings: () => ({ ...corpusSettings, ...paraphraseSettings }),
  modelSettings(model) {
    const own = model === undefined ? Object.values(encoderSettings) : [encoderSettings[model as Encoder]];
    return Object.assign({ encoder: networkSettings.encoder }, ...own, networkSettings, downstreamSettings) as Settings;
  },
  check({ pooling, encoder }) {
    if (pooling === 'cls' && encoder !== 'tuned')
      throw new InputError('[CLS] pooling learns new tokens, so it needs the fine-tuned BERT (encoder=tuned).');
  },
  mayDownload: ({ encoder, paraphrases }) => encoder !== 'gru' || paraphrases === 'translation',
  lighter: (culprit) => (culprit === 'weights' ? 'tunedLayers or dim' : 'batch, mined or tunedLayers'),
  simulate: simulateSocialEvents,
  pose: poseSocialProblem,
};
