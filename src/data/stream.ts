import { groupByKey, range, type Ids } from '../core/arrays';
import { InputError } from '../core/errors';
import type { Task } from '../core/learner';
import { limitOf } from '../core/limits';
import { Random } from '../core/random';
import type { Settings, ValuesOf } from '../core/settings';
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
  notices: string[];
}

/** The events whose two ends are both among the busiest entities. Ties go to the lower id. */
function amongBusiest({ subjects, objects, entityNames }: Graph, count: number): Ids {
  const rows = range(subjects.length);
  if (count === 0) return rows;
  const events = new Uint32Array(entityNames.length);
  for (const ends of [subjects, objects]) for (const entity of ends) events[entity]++;
  const busiest = new Set(
    range(events.length)
      .sort((a, b) => events[b] - events[a] || a - b)
      .subarray(0, count),
  );
  return rows.filter((row) => busiest.has(subjects[row]) && busiest.has(objects[row]));
}

/** Renumbers columns in place, by first appearance, and gives the names in their new order. */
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

function splitTask(name: string, ids: Ids, { trainShare }: Values, random: Random): Task {
  const shuffled = random.shuffled(ids);
  const [trainEnd, validEnd] = [trainShare, (1 + trainShare) / 2].map((share) => Math.floor(ids.length * share));
  return {
    name,
    train: shuffled.slice(0, trainEnd),
    valid: shuffled.slice(trainEnd, validEnd),
    test: shuffled.slice(validEnd),
  };
}

export function cutIntoTasks(dataset: GraphDataset, settings: Values, seed: number): Stream {
  const events = pickEvents(dataset, amongBusiest(dataset, settings.topEntities));
  const { times } = events;
  if (times.length === 0) {
    throw new InputError(`No event is between two of the ${settings.topEntities} busiest entities. Raise topEntities.`);
  }
  const windows = windowsFor(dataset, times[0], times[times.length - 1], settings);
  const { starts } = groupByKey(times.map(windows.of), settings.tasks);

  const tasks: Task[] = [];
  const notices: string[] = [];
  for (let window = 0; window < settings.tasks; window++) {
    const [from, to] = [starts[window], starts[window + 1]];
    const ids = range(to - from).map((i) => from + i);
    const name = ids.length > 0 ? windows.name(window, times[from], times[to - 1]) : '';
    const task = splitTask(name, ids, settings, new Random(seed, 'split', window));
    if ([task.train, task.valid, task.test].every((part) => part.length > 0)) tasks.push(task);
    else
      notices.push(
        `Window ${window + 1} was dropped: it has ${ids.length > 0 ? 'too few events to split' : 'no events'}.`,
      );
  }
  if (tasks.length === 0)
    throw new InputError('No window has enough events to split into a task. Lower tasks, or add events.');

  const entityNames = renumber([events.subjects, events.objects], dataset.entityNames);
  const relationNames = renumber([events.relations], dataset.relationNames);
  return { ...events, entityNames, relationNames, clock: dataset.clock, tasks, notices };
}
