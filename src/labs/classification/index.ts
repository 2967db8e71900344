// Classification: points, digits and pictures, in the three scenarios.
import type { Settings } from '../../core/settings';
import { count } from '../../core/text';
import type { DatasetKind, Lab } from '../../experiment/lab';
import { frozenModel } from '../../pretrained/frozen';
import type { Need } from '../../training/method';
import { classCatalogue } from './data/catalogue';
import {
  checksumOf,
  labelledFacts,
  ROLES,
  whatIsLearned,
  type LabelledDataset,
  type LabelledFacts,
} from './data/dataset';
import { paintingFrom } from './data/painting';
import { scenarioSettings } from './data/scenario';
import { OWN_TASKS, simulate, simulationSettings } from './data/simulated';
import { streamSettings, USUAL_TRANSFORMS } from './data/stream';
import { classExports } from './exports';
import { DEAD_UNITS } from './models/learner';
import { perceptronSettings } from './models/perceptron';
import { classPredictor } from './predictor';
import { classPresets } from './presets';
import { createClassProblem, type ClassProblem } from './problem';
import plasticity from './studies/plasticity';
import scenarios from './studies/scenarios';
import stabilityGap from './studies/stability-gap';

const LONGEST_ON_AN_AXIS = 5;
/** The fewer the examples, the more epochs it takes to make steps enough. */
const [MANY, SOME] = [20_000, 2000];
const NEEDS_MET: Record<string, Need[]> = { task: ['tasks'], domain: [], class: ['classes'] };

const datasets: DatasetKind<LabelledDataset, LabelledFacts> = {
  columns: { roles: ROLES, needed: [['label']], mayLackHeader: true },
  catalogue: classCatalogue,
  facts: labelledFacts,
  whatIsLearned,
  describe({ classes, inputs }) {
    const among = count(classes, 'class', 'classes');
    return { brief: `in ${among}`, details: [among, inputs] };
  },
  presetFor: ({ events }) => (events >= MANY ? 'split-mnist' : events >= SOME ? 'own-classes' : 'own-few'),
  mismatchReason: 'Its examples or their labels differ, or which of them are for testing.',
};

export default {
  name: 'classification',
  title: 'Classification',
  simulatedName: 'Simulated points or digits',
  simulations: { key: 'source', presets: { islands: 'points', spiral: 'points', painted: 'points', digits: 'digits' } },
  noun: 'example',
  datasets,

  metrics: { accuracy: 'Accuracy' },
  watched: ['accuracy'],
  diagnostics: [DEAD_UNITS],
  panels: {
    confusion: 'Confusion',
    memory: 'What is replayed',
    importance: 'Fisher information',
    hidden: 'Hidden layer',
  },
  hasLivePanels: true,

  presets: classPresets,
  speedCases: [{ name: 'A classifier of digits, 400 wide', preset: 'digits', settings: { width: 400, batch: 128 } }],
  firstPreset: { simulated: 'points', real: 'split-mnist' },
  studies: { seeds: [0, 1, 2], designs: { scenarios, 'stability-gap': stabilityGap, plasticity } },

  dataSettings: (simulated): Settings => ({ ...(simulated && simulationSettings), ...streamSettings }),
  modelKey: 'scenario',
  modelSettings: () => ({ ...scenarioSettings, ...perceptronSettings, frozenModel }),
  headlineSetting: {
    key: 'scenario',
    inWords: (values) => `${values.join(', ')} scenario${values.length > 1 ? 's' : ''}`,
  },
  mainSettings: ['scenario'],
  ignores: ['representation'],
  // A confident network's exact Fisher information is tiny, so λ must be large.
  ranges: {
    lambda: {
      stops: [0, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 1e7],
      sweep: [10, 100, 1e3, 1e4, 1e5, 1e6],
    },
    buffer: { stops: [0, 4, 10, 20, 30, 50, 100, 200, 300, 500, 750, 1100, 2000, 4400], sweep: [0, 10, 30, 100, 300] },
  },
  offers: (settings) => [
    'logits',
    'inputs',
    ...(settings ? NEEDS_MET[settings.scenario] : Object.values(NEEDS_MET).flat()),
  ],
  fisherEstimator: 'exact-diagonal',
  check({ painting }) {
    if (painting !== undefined) paintingFrom(String(painting));
  },
  scoringKey: ({ scenario }) => String(scenario),
  mayDownload: (_, dataset) => dataset?.inputs.form === 'texts',
  settingsToLower: (culprit) => (culprit === 'batch' ? 'batch' : 'width or layers'),

  mostTasks: ({ tasks, stream, source }, simulated) =>
    Number(tasks) ||
    (simulated ? (stream === 'split' && OWN_TASKS[source]) || USUAL_TRANSFORMS : streamSettings.tasks.max),
  // A number among names would be taken for a class.
  axisNames: (names) =>
    names.every((name) => name.length <= LONGEST_ON_AN_AXIS && !name.includes(' '))
      ? names
      : names.map((_, i) => String(i + 1)),

  simulate: (settings) => ({ checksum: checksumOf(simulate(settings)) }),
  createProblem: createClassProblem,
  predictor: classPredictor,
  exports: classExports,
} satisfies Lab<LabelledDataset, ClassProblem>;
