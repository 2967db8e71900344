// Temporal knowledge graphs: the lab of "History Repeats".
import { mean } from '../../core/arrays';
import type { Settings } from '../../core/settings';
import { count } from '../../core/text';
import type { DatasetKind, Lab } from '../../experiment/lab';
import { datesInWords } from '../../io/calendar';
import { EDGE_ROLES } from '../../io/headings';
import { graphCatalogue } from './data/catalogue';
import { graphFacts, whatIsLearned, type GraphDataset, type GraphFacts } from './data/graph';
import { isForecast, ownPeriods } from './data/periods';
import { SIMULATED_NAME, simulationSettings } from './data/simulated';
import { streamSettings } from './data/stream';
import { graphExports } from './exports';
import { builtInModels, modelChoice, modelOf } from './models';
import { filterSettings } from './models/filter';
import type { Model } from './models/model';
import { worldSettings } from './models/open-world';
import { RANKING_METRICS } from './models/ranking-learner';
import { SPLIT_METRICS } from './models/scoring';
import { graphPredictor } from './predictor';
import { graphPresets } from './presets';
import { createGraphProblem, simulatedWorld, streamOf, type GraphProblem } from './problem';
import { speedCases } from './speed-cases';
import { graphStudies } from './studies';

const MOST_DATES_ON_AN_AXIS = 6;

const datasets: DatasetKind<GraphDataset, GraphFacts> = {
  columns: { roles: EDGE_ROLES, needed: [['subject'], ['object'], ['time']] },
  catalogue: graphCatalogue,
  facts: graphFacts,
  whatIsLearned,
  describe({ entities, relations, first, last, calendar }) {
    const hasSteps = typeof first === 'number';
    const dates = hasSteps && calendar && datesInWords({ clock: 'steps' }, calendar, [first, Number(last)]);
    const span = dates ? dates.join(' to ') : `${hasSteps ? 'steps ' : ''}${first} to ${last}`;
    const among = count(entities, 'entity', 'entities');
    return { brief: `among ${among}`, details: [among, count(relations, 'relation'), span] };
  },
  settingsFrom: (dataset, { splitBy }) => (splitBy.includes('periods') ? ownPeriods(dataset) : {}),
  mismatchReason: 'Its events differ, or how its columns and times were read.',
};

const labWith = (models: Model[]): Lab<GraphDataset, GraphProblem> => ({
  name: 'temporal-graph',
  title: 'Temporal graph',
  simulatedName: SIMULATED_NAME,
  datasets,

  metrics: { ...RANKING_METRICS, ...SPLIT_METRICS },
  watched: ['mrr'],
  optionalMetrics: Object.keys(SPLIT_METRICS),
  forecasts: {
    areMade: isForecast,
    columns: { ...RANKING_METRICS, repeated_mrr: 'repeated', novel_mrr: 'new', common_mrr: 'common', rare_mrr: 'rare' },
  },

  presets: graphPresets,
  speedCases,
  firstPreset: { simulated: 'playground', real: 'classroom' },
  studies: { paper: 'History Repeats', seeds: [0, 1, 2, 3, 4], designs: graphStudies },

  dataSettings: (simulated) => ({ ...(simulated && simulationSettings), ...streamSettings }),
  modelKey: 'model',
  models: {
    names: models.map(({ name }) => name),
    adding: (more) => labWith([...models, ...(more as Model[])]),
  },
  modelSettings(model) {
    const own = (model === undefined ? models : [modelOf({ model }, models)]).map(({ settings }) => settings);
    return Object.assign({}, modelChoice(models), ...own, filterSettings, worldSettings) as Settings;
  },
  headlineSetting: { key: 'filter', inWords: (values) => `${values.join(', ')} ranks` },
  offers: (settings) => (settings?.world === 'open' ? ['triples'] : ['triples', 'logits']),
  baselines: () => models.filter(({ untrained }) => untrained),
  scoringKey: ({ filter, world }) => `${filter} ${world === 'open'}`,
  settingsToLower: (cause) =>
    `${{ weights: 'dim', batch: 'batch', scoring: 'history' }[cause]}, or set topEntities lower`,

  mostTasks: ({ tasks }) => Number(tasks),
  taskSize: (...given) => mean(streamOf(...given).tasks.map(({ train }) => train.length)),
  // A month is cut to "Jan", and a date to "03-15". Any other task gets its number.
  axisNames: (names) =>
    names.map((name, i) => {
      if (/^\d/.test(name) && names.length <= MOST_DATES_ON_AN_AXIS) return name.slice(5, 10);
      return /^(\d|Period|Task )/.test(name) ? String(i + 1) : name.slice(0, 3);
    }),
  briefName: (name, task) => (name.includes(' to ') ? `Period ${task}` : name),

  simulate: simulatedWorld,
  async *createProblem(dataset, settings, seed) {
    // It is quick, so it reports no progress.
    yield;
    return createGraphProblem(dataset, settings, seed, models);
  },
  predictor: graphPredictor,
  exports: graphExports,
});

export default labWith(builtInModels);
