// Reads and checks a link to the Lab or the Studies tab.
import { InputError, quoted } from '../../core/errors';
import { limitOf } from '../../core/limits';
import { parseSetting, type Setting } from '../../core/settings';
import { amend, withPlugins, type Changes, type Experiment } from '../experiment';
import { experimentFrom } from '../experiment-file';
import { validated } from '../json-file';
import { labOf } from '../labs';
import type { Plugin } from '../plugins/plugin';
import { pluginSchema } from '../plugins/schema';
import { expand } from '../runs';
import { studySeedsOf } from '../studies';
import { heldAtFirstValues, sweepOf } from '../sweep-design';
import type { Place } from './address';
import { MOST_PINS, SIDE_PANELS, VIEWS, type LabView } from './lab-view';
import { experimentJson, fromQuery, type Pairs } from './link';
import { unpacked } from './packed';

export interface Linked {
  experiment: Experiment;
  /** Whether it belongs on the Studies tab. */
  isStudy: boolean;
  /** The settings that a sweep varies: across, then down. */
  axes?: string[];
  view: LabView;
  pins: Experiment[];
  /** Names results that came from a file or another version. It means something only in the browser that has them. */
  saved?: string;
}

/** Each is a card, and more would freeze the page. */
const MOST_CARDS = 36;
const NOT_SETTINGS = ['saved', 'sweep', 'pin', 'metric', 'view', 'panel', 'task'];

function codeIn(pairs: Pairs): Plugin[] | undefined {
  const text = new Map(pairs).get('code');
  return text === undefined ? undefined : validated(pluginSchema.array(), unpacked(text, 'code'), Infinity);
}

export function experimentIn(pairs: Pairs): Experiment {
  const { experiment } = experimentFrom(experimentJson(pairs, codeIn(pairs)));
  const lacksSeeds = experiment.study && !pairs.some(([key]) => key === 'seeds');
  expand(experiment);
  return lacksSeeds ? { ...experiment, seeds: studySeedsOf(experiment) } : experiment;
}

function viewIn(given: Map<string, string>, experiment: Experiment): LabView {
  const described = { label: '', help: '' };
  const choice = (choices: Record<string, string>): Setting => ({ ...described, default: '', choices });
  const settings = {
    metric: choice(labOf(experiment).metrics),
    view: choice(VIEWS),
    panel: choice({ ...labOf(experiment).panels, ...SIDE_PANELS }),
    task: { ...described, default: 1, min: 1, max: limitOf('tasks'), whole: true },
  };
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, setting]) =>
      given.has(key) ? [[key, parseSetting(key, setting, given.get(key) as string)]] : [],
    ),
  );
}

/** A pin is written as how it differs from the experiment beside it. */
function pinIn(query: string, experiment: Experiment): Experiment {
  const pairs = fromQuery(query);
  const base = withPlugins(heldAtFirstValues(experiment), codeIn(pairs));
  const pin = amend(base, experimentJson(pairs, base.plugins) as Changes);
  if (expand(pin).length === pin.seeds.length) return pin;
  throw new InputError(`The pin ${quoted(query)} is not one strategy with one value of each setting.`);
}

export function readLink({ page, pairs }: Pick<Place, 'page' | 'pairs'>): Linked {
  const given = new Map(pairs);
  const experiment = experimentIn(pairs.filter(([key]) => !NOT_SETTINGS.includes(key)));
  const named = given.get('sweep')?.split(',');
  const axes = page === 'Studies' ? sweepOf(experiment, named)?.axes.map(({ key }) => key) : undefined;
  if (named && !axes) throw new InputError(`It is not a sweep of one strategy over ${quoted(named.join())}.`);
  const isStudy = Boolean(experiment.study ?? axes);
  const pins = pairs.filter(([key]) => key === 'pin').map(([, query]) => pinIn(query, experiment));
  if (!isStudy && expand(experiment).length / experiment.seeds.length > MOST_CARDS)
    throw new InputError(`It asks for more than ${MOST_CARDS} results side by side.`);
  if (pins.length > MOST_PINS) throw new InputError(`It has more than ${MOST_PINS} pins.`);
  return { experiment, isStudy, axes, pins, view: viewIn(given, experiment), saved: given.get('saved') };
}
