import { concatIds, groupByKey, range, span, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import { PARTS, type Task } from '../../../core/learner';
import { limitOf } from '../../../core/limits';
import { Random } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';
import type { Forecasts } from '../../../training/run';
import { pickEvents, type Events, type Graph, type GraphDataset } from './graph';
import { isForecast, periodSettings, periodsOf, periodStarts } from './periods';
import { splitSettings, splitWindow } from './split';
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
  ...splitSettings,
  ...periodSettings,
} satisfies Settings;

export type StreamSettings = ValuesOf<typeof streamSettings>;

/** How many there are of each, or have been seen. */
export interface Counts {
  entities: number;
  relations: number;
}

/** A dataset cut into tasks. Entities and relations are numbered by first appearance, so those met so far are a prefix. */
export interface Stream extends Graph {
  tasks: Task[];
  /** How many windows time was cut into. One with too few events gives no task. */
  windows: number;
  /** The mean time that a window spans, as a unit that suits any dataset. */
  taskLength: number;
  /** The last tasks came by updates, one for each entry here: what the data had before it. */
  beforeUpdates: Counts[];
  /** If so, events are asked both ways, and a query reads all the events before it. */
  isForecast: boolean;
  forecasts?: Forecasts[];
  laterEvents?: number;
  totalEvents: number;
  notices: string[];
}

/** Some events as tasks. Weights learn only from the first `learned` of them. */
type Cut = Pick<Stream, 'tasks' | 'windows' | 'forecasts' | 'laterEvents'> & { events: Events; learned: number };

const NO_FORECAST =
  'A score on or below the diagonal is no forecast: it is on held-out events of a window that has been learned.';
const BY_TIME = 'A score below the diagonal is no forecast: later tasks train on what came after its events.';

/** Of some events, those whose two ends are both among the busiest entities of `counted`. Ties go to the lower id. */
function amongBusiest(dataset: Graph, rows: Ids, counted: Ids, count: number, notices: string[]): Events {
  const { subjects, objects, entityNames } = dataset;
  if (count === 0) return pickEvents(dataset, rows);
  const events = new Uint32Array(entityNames.length);
  for (const ends of [subjects, objects]) for (const row of counted) events[ends[row]]++;
  const ranked = range(events.length).sort((a, b) => events[b] - events[a] || a - b);
  const busiest = new Set(ranked.subarray(0, count));
  const kept = rows.filter((row) => busiest.has(subjects[row]) && busiest.has(objects[row]));
  if (kept.length === 0)
    throw new InputError(`No event is between two of the ${count} busiest entities. Raise topEntities.`);
  if (kept.length < rows.length)
    notices.push(`Only the events between the ${count} busiest entities are used. Set topEntities to 0 for the rest.`);
  return pickEvents(dataset, kept);
}

/**
 * Renumbers columns in place, and returns the names in their new order: by first appearance in the first `learned`
 * rows, and then as they were, so that the order of later events changes no row of a model.
 */
function renumber(columns: Uint32Array[], names: string[], learned: number): string[] {
  const order = new Set<number>();
  for (let row = 0; row < learned; row++) for (const column of columns) order.add(column[row]);
  for (const id of concatIds(columns.map((column) => column.subarray(learned))).sort()) order.add(id);
  const numbers = new Uint32Array(names.length);
  [...order].forEach((id, number) => (numbers[id] = number));
  for (const column of columns) column.set(column.map((id) => numbers[id]));
  return Array.from(order, (id) => names[id]);
}

/** Of a dataset's first events, those in the windows that are learned. */
function inFirstWindows(dataset: GraphDataset, events: number, settings: StreamSettings, notices: string[]): Ids {
  const whole = windowsFor(dataset, dataset.times[0], dataset.times[events - 1], settings);
  const rows = range(events).filter((row) => whole.of(dataset.times[row]) < settings.tasks);
  if (rows.length < events)
    notices.push(`Only the first ${settings.tasks} of ${whole.count} windows are used. Raise tasks for the rest.`);
  return rows;
}

function windowTasks(
  dataset: GraphDataset,
  times: Float64Array,
  settings: StreamSettings,
  seed: number,
  notices: string[],
): Pick<Cut, 'tasks' | 'learned' | 'windows'> {
  const windows = windowsFor(dataset, times[0], times[times.length - 1], settings);
  const { starts } = groupByKey(times.map(windows.of), windows.count);
  const tasks: Task[] = [];
  for (let window = 0; window < windows.count; window++) {
    const [from, to] = [starts[window], starts[window + 1]];
    const parts = splitWindow(span(from, to), times, settings, [seed, window]);
    if (parts) tasks.push({ name: windows.name(window, times[from], times[to - 1]), ...parts });
    else
      notices.push(`Window ${window + 1} was dropped: it has ${to > from ? 'too few events to split' : 'no events'}.`);
  }
  if (tasks.length === 0)
    throw new InputError(
      `No window has enough events to split into a task. Lower tasks, or ${settings.topEntities > 0 ? 'raise topEntities' : 'add events'}.`,
    );
  return { tasks, learned: times.length, windows: windows.count };
}

function cutIntoWindows(dataset: GraphDataset, settings: StreamSettings, seed: number, notices: string[]): Cut {
  const rows = inFirstWindows(dataset, dataset.times.length, settings, notices);
  const events = amongBusiest(dataset, rows, rows, settings.topEntities, notices);
  const cut = windowTasks(dataset, events.times, settings, seed, notices);
  if (settings.splitBy === 'time' && cut.tasks.length > 1) notices.push(BY_TIME);
  return { ...cut, events };
}

export const eventsOf = (task: Task): Ids => concatIds(PARTS.map((part) => task[part]));

/** One task is the three periods. Several are windows of the training period, each split as the paper splits them. */
function cutIntoPeriods(dataset: GraphDataset, settings: StreamSettings, seed: number, notices: string[]): Cut {
  const periods = periodsOf(dataset, settings);
  const training = inFirstWindows(dataset, periodStarts(dataset, periods, settings).valid, settings, notices);
  const events = amongBusiest(dataset, range(dataset.times.length), training, settings.topEntities, notices);
  const starts = periodStarts({ ...events, clock: dataset.clock }, periods, settings);
  const learned = events.times.filter((time) => time <= dataset.times[training.length - 1]);
  const [valid, test] = [span(starts.valid, starts.test), span(starts.test, events.times.length)];
  notices.push(starts.notice);
  if (settings.tasks === 1) {
    const shuffled = (ids: Ids): Ids => new Random(seed, 'split').shuffled(ids);
    const task = {
      name: 'Task 1',
      train: shuffled(range(learned.length)),
      valid: shuffled(valid),
      test: shuffled(test),
    };
    return { events, tasks: [task], windows: 1, learned: learned.length };
  }
  const cut = { ...windowTasks(dataset, learned, settings, seed, notices), events };
  notices.push(NO_FORECAST);
  const following = [...cut.tasks.slice(1).map(eventsOf), valid];
  const forecasts = following.map((next) => ({ next, test_period: test }));
  return { ...cut, forecasts, laterEvents: valid.length + test.length };
}

export function cutIntoTasks(dataset: GraphDataset, settings: StreamSettings, seed: number): Stream {
  const notices: string[] = [];
  const cut = (isForecast(settings) ? cutIntoPeriods : cutIntoWindows)(dataset, settings, seed, notices);
  const { events, learned, ...parts } = cut;
  return {
    ...events,
    entityNames: renumber([events.subjects, events.objects], dataset.entityNames, learned),
    relationNames: renumber([events.relations], dataset.relationNames, learned),
    clock: dataset.clock,
    taskLength: (events.times[learned - 1] - events.times[0] + 1) / parts.tasks.length,
    beforeUpdates: [],
    isForecast: isForecast(settings),
    totalEvents: dataset.times.length,
    notices,
    ...parts,
  };
}
