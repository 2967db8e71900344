import { groupByKey, range, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import type { Task } from '../../../core/learner';
import { limitOf } from '../../../core/limits';
import { Random } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';
import { pickEvents, type Graph, type GraphDataset } from './graph';
import { windowSettings, windowsFor } from './windows';

export const streamSettings = {
  ...windowSettings,
  topEntities: {
    label: 'Busiest entities',
    help: 'Keep only events between this many of the busiest entities; 0 for all.',
    default: 0,
    min: 0,
    max: limitOf('entities'),
    whole: true,
  },
  splitBy: {
    label: 'Split',
    help: 'At random, as in the paper; or by time, so that each task is tested on its last events.',
    default: 'chance',
    choices: { chance: 'At random', time: 'By time' },
  },
  trainShare: {
    label: 'Training share',
    help: 'The share of each task to train on. Validation and test halve the rest.',
    default: 0.5,
    min: 0.05,
    max: 0.95,
  },
} satisfies Settings;

type Values = ValuesOf<typeof streamSettings>;

/** A dataset cut into tasks. Entities and relations are numbered by first appearance, so those met so far are a prefix. */
export interface Stream extends Graph {
  tasks: Task[];
  totalEvents: number;
  notices: string[];
}

/** Of some events, those whose two ends are both among the busiest entities. Ties go to the lower id. */
function amongBusiest({ subjects, objects, entityNames }: Graph, rows: Ids, count: number): Ids {
  if (count === 0) return rows;
  const events = new Uint32Array(entityNames.length);
  for (const ends of [subjects, objects]) for (const row of rows) events[ends[row]]++;
  const ranked = range(events.length).sort((a, b) => events[b] - events[a] || a - b);
  const busiest = new Set(ranked.subarray(0, count));
  return rows.filter((row) => busiest.has(subjects[row]) && busiest.has(objects[row]));
}

/** Renumbers columns in place, by first appearance, and returns the names in their new order. */
function renumber(columns: Uint32Array[], names: string[]): string[] {
  const numbers = new Int32Array(names.length).fill(-1);
  const used: string[] = [];
  for (let row = 0; row < columns[0].length; row++) {
    for (const column of columns) {
      if (numbers[column[row]] < 0) numbers[column[row]] = used.push(names[column[row]]) - 1;
      column[row] = numbers[column[row]];
    }
  }
  return used;
}

/** Each part is left in random order, so that a prefix of it is a fair sample. */
function splitTask(ids: Ids, times: Float64Array, { trainShare, splitBy }: Values, random: Random): Omit<Task, 'name'> {
  const order = random.shuffled(ids);
  if (splitBy === 'time') order.sort((a, b) => times[a] - times[b]);
  const [trainEnd, validEnd] = [trainShare, (1 + trainShare) / 2].map((share) => Math.floor(ids.length * share));
  const [train, valid, test] = [order.slice(0, trainEnd), order.slice(trainEnd, validEnd), order.slice(validEnd)].map(
    (part) => (splitBy === 'time' ? random.shuffled(part) : part),
  );
  return { train, valid, test };
}

export function cutIntoTasks(dataset: GraphDataset, settings: Values, seed: number): Stream {
  const notices: string[] = [];
  const whole = windowsFor(dataset, dataset.times[0], dataset.times[dataset.times.length - 1], settings);
  const inTime = range(dataset.times.length).filter((row) => whole.of(dataset.times[row]) < settings.tasks);
  if (inTime.length < dataset.times.length) {
    notices.push(`Only the first ${settings.tasks} of ${whole.count} windows are used. Raise tasks for the rest.`);
  }
  const events = pickEvents(dataset, amongBusiest(dataset, inTime, settings.topEntities));
  const { times } = events;
  if (times.length === 0) {
    throw new InputError(`No event is between two of the ${settings.topEntities} busiest entities. Raise topEntities.`);
  }
  if (times.length < inTime.length)
    notices.push(
      `Only the events between the ${settings.topEntities} busiest entities are used. Set topEntities to 0 for the rest.`,
    );
  const windows = windowsFor(dataset, times[0], times[times.length - 1], settings);
  const { starts } = groupByKey(times.map(windows.of), windows.count);

  const tasks: Task[] = [];
  for (let window = 0; window < windows.count; window++) {
    const [from, to] = [starts[window], starts[window + 1]];
    const ids = range(to - from).map((i) => from + i);
    const parts = splitTask(ids, times, settings, new Random(seed, 'split', window));
    if (Object.values(parts).every((part) => part.length > 0))
      tasks.push({ name: windows.name(window, times[from], times[to - 1]), ...parts });
    else
      notices.push(
        `Window ${window + 1} was dropped: it has ${ids.length > 0 ? 'too few events to split' : 'no events'}.`,
      );
  }
  if (tasks.length === 0)
    throw new InputError(
      `No window has enough events to split into a task. Lower tasks, or ${settings.topEntities > 0 ? 'raise topEntities' : 'add events'}.`,
    );

  const entityNames = renumber([events.subjects, events.objects], dataset.entityNames);
  const relationNames = renumber([events.relations], dataset.relationNames);
  const totalEvents = dataset.times.length;
  return { ...events, entityNames, relationNames, clock: dataset.clock, tasks, totalEvents, notices };
}
