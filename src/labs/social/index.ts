// Social events: the lab of "Lifelong Knowledge-Enriched Social Event Representation Learning".
import { InputError } from '../../core/errors';
import type { Settings } from '../../core/settings';
import { count } from '../../core/text';
import type { DatasetKind, Lab } from '../../experiment/lab';
import { asRecorded } from './data/as-recorded';
import { socialCatalogue } from './data/catalogue';
import { corpusSettings } from './data/corpus';
import {
  checkHasEvents,
  SOCIAL_ROLES,
  socialFacts,
  whatIsLearned,
  type SocialDataset,
  type SocialFacts,
} from './data/dataset';
import { SIMULATED_SOCIAL_NAME, simulateSocialEvents } from './data/simulated';
import { socialExports } from './exports';
import { downstreamSettings, SCORE_TITLES } from './models/downstream/tests';
import { EVENT_METRICS } from './models/learner';
import { encoderSettings, networkSettings } from './models/settings';
import { socialPredictor } from './predictor';
import { socialPresets } from './presets';
import { createSocialProblem, type SocialProblem } from './problem';
import { socialStudies } from './studies';
import { paraphraseSettings } from './tasks';

type Encoder = keyof typeof encoderSettings;

const LONGEST_DOMAIN = 8;

const TEST_SETS: Record<string, string> = {
  similarity: 'hard similarity',
  paraphrasesTest: 'Twitter paraphrases',
  socialIqaTest: 'SocialIQA',
  ratings: 'transitive similarity',
};

const datasets: DatasetKind<SocialDataset, SocialFacts> = {
  columns: { roles: SOCIAL_ROLES, needed: [['event'], ['intent', 'reaction']], mayLackHeader: true },
  catalogue: socialCatalogue,
  facts: socialFacts,
  whatIsLearned,
  describe(facts) {
    const domains = count(Object.keys(facts.domains).length, 'domain');
    const tests = Object.keys(facts.tests).flatMap((set) => TEST_SETS[set] ?? []);
    const listed = tests.length > 0 ? `tests: ${tests.join(', ')}` : 'no downstream tests';
    return { brief: `in ${domains}`, details: [domains, count(facts.pretrainingPairs, 'pre-training pair'), listed] };
  },
  mismatchReason:
    'Its rows differ, or the names of its domains. A table with no domain column takes that from the name of its file.',
  check: checkHasEvents,
  asRecorded,
};

export default {
  name: 'social-events',
  title: 'Social events',
  simulatedName: SIMULATED_SOCIAL_NAME,
  datasets,

  metrics: EVENT_METRICS,
  watched: Object.keys(EVENT_METRICS),
  chance: 0.25,
  tests: SCORE_TITLES,
  measures: ['drift', 'meaning', 'plainMeaning'],

  presets: socialPresets,
  speedCases: [{ name: 'EventGRU, d = 128', preset: 'social-playground', settings: { dim: 128, batch: 64 } }],
  firstPreset: { simulated: 'social-playground', real: 'social-classroom' },
  studies: {
    paper: 'Lifelong Knowledge-Enriched Social Event Representation Learning',
    seeds: [0, 1, 2, 3, 4, 5],
    designs: socialStudies,
  },

  dataSettings: () => ({ ...corpusSettings, ...paraphraseSettings }),
  modelKey: 'encoder',
  modelSettings(model) {
    const own = model === undefined ? Object.values(encoderSettings) : [encoderSettings[model as Encoder]];
    return Object.assign({ encoder: networkSettings.encoder }, ...own, networkSettings, downstreamSettings) as Settings;
  },
  headlineSetting: {
    key: 'encoder',
    inWords: (values) => values.map((value) => networkSettings.encoder.choices[value as Encoder]).join('; '),
  },
  mainSettings: ['encoder'],
  ignores: ['representation'],
  offers: () => ['anchors'],
  check({ pooling, encoder }) {
    if (pooling === 'cls' && encoder !== 'tuned')
      throw new InputError('[CLS] pooling learns new tokens, so it needs the fine-tuned BERT (encoder=tuned).');
  },
  mayDownload: ({ encoder, paraphrases }) => encoder !== 'gru' || paraphrases === 'translation',
  settingsToLower: (culprit) => (culprit === 'weights' ? 'tunedLayers or dim' : 'batch, mined or tunedLayers'),

  // There are two tasks a domain. The simulated society has three domains, and a real dataset may have many.
  mostTasks: (_, simulated) => (simulated ? 6 : 40),
  shufflesTasks: true,
  axisNames: (names) =>
    names.map((name, i) => {
      // A mean over seeds has numbered tasks, and an update has its file's name.
      if (!/ [AB]$/.test(name)) return /^Task \d+$/.test(name) ? String(i + 1) : name.slice(0, LONGEST_DOMAIN + 2);
      return name.length - 2 > LONGEST_DOMAIN ? `${name.slice(0, LONGEST_DOMAIN - 1)}… ${name.slice(-1)}` : name;
    }),

  simulate: simulateSocialEvents,
  createProblem: createSocialProblem,
  predictor: socialPredictor,
  exports: socialExports,
} satisfies Lab<SocialDataset, SocialProblem>;
