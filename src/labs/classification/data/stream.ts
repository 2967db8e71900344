// Cuts labelled examples into tasks, and each task into its three parts.
import { concatIds, groupByKey, range, type Ids } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';
import { PARTS, type Task } from '../../../core/learner';
import { limitOf } from '../../../core/limits';
import { Random } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';
import { count } from '../../../core/text';
import type { Labelled } from './dataset';
import { withUpdatedRows, type Updated } from './updates';

export const streamSettings = {
  stream: {
    label: 'Tasks differ by',
    help: 'Each task has some of the classes, or all of them with the inputs shuffled or turned.',
    default: 'split',
    choices: { split: 'Their classes', permuted: 'A permutation', rotated: 'A rotation' },
  },
  tasks: {
    label: 'Tasks',
    help: "0 gives the data's own tasks, or two classes a task, or 10 permutations or rotations.",
    default: 0,
    min: 0,
    max: limitOf('tasks'),
    whole: true,
    sweep: [2, 3, 5],
  },
  classOrder: {
    label: 'Class order',
    help: "The order in which the classes, or the data's own tasks, are met.",
    default: 'natural',
    choices: { natural: 'Natural', seed: "The seed's" },
    onlyWith: ['stream', 'split'],
  },
  angle: {
    label: 'Angle',
    help: 'How much further each task is turned, in degrees.',
    default: 20,
    min: -360,
    max: 360,
    onlyWith: ['stream', 'rotated'],
    stops: [0, 5, 10, 15, 20, 25, 30, 40, 50, 60, 90],
    sweep: [5, 10, 20, 40],
  },
  examplesPerTask: {
    label: 'Examples a task',
    help: 'The most that a task trains on; 0 for all.',
    default: 0,
    min: 0,
    max: limitOf('events'),
    whole: true,
  },
} satisfies Settings;

export type StreamSettings = ValuesOf<typeof streamSettings>;

export interface ClassTask extends Task {
  /** The labels that it has, in the order that they are met. */
  classes: number[];
}

/** Where tasks share their examples, the id of an example is its task times the number of rows, plus its row. */
export interface Stream {
  tasks: ClassTask[];
  totalEvents: number;
  notices: string[];
  taskOf(id: number): number;
  rowOf(id: number): number;
}

export const USUAL_TRANSFORMS = 10;
const TEST_SHARE = 0.2;
const VALIDATION_SHARE = 0.1;
const MOST_IDS = 50e6;
const MOST_CLASSES_NAMED = 4;

type Group = Pick<ClassTask, 'name'> & Pick<Labelled, 'isTest'> & { rows: Ids[] };
type Parts = Pick<Task, (typeof PARTS)[number]>;

function rowsByKey(keys: ArrayLike<number>, keyCount: number): Ids[] {
  const { starts, order } = groupByKey(keys, keyCount);
  return Array.from({ length: keyCount }, (_, key) => new Uint32Array(order.subarray(starts[key], starts[key + 1])));
}

/** Each task's rows, class by class. */
function groupsOf({ labels, classes, tasks: own }: Labelled, settings: StreamSettings, seed: number): Group[] {
  const ordered = <Item>(items: Item[]): Item[] =>
    settings.classOrder === 'seed'
      ? Array.from(new Random(seed, 'order').shuffled(range(items.length)), (place) => items[place])
      : items;
  const byClass = rowsByKey(labels, classes.length);
  if (own && [0, own.names.length].includes(settings.tasks)) {
    const rowsIn = (task: number): Ids[] => byClass.map((rows) => rows.filter((row) => own.of[row] === task));
    return ordered(own.names.map((name, task) => ({ name, rows: rowsIn(task).filter(({ length }) => length > 0) })));
  }
  if (own) throw new InputError(`This data has ${count(own.names.length, 'task')} of its own, so set tasks to 0.`);
  const tasks = settings.tasks || Math.min(limitOf('tasks'), Math.max(2, classes.length >> 1));
  if (tasks > classes.length)
    throw new InputError(
      `${count(classes.length, 'class', 'classes')} cannot be split among ${tasks} tasks. Lower tasks, or set stream to permuted.`,
    );
  const [met, edge] = [ordered(byClass), (task: number): number => Math.ceil((task * classes.length) / tasks)];
  return Array.from({ length: tasks }, (_, task) => {
    const rows = met.slice(edge(task), edge(task + 1));
    const names = rows.map(([row]) => classes[labels[row]]);
    return { rows, name: names.length > MOST_CLASSES_NAMED ? `${names[0]}…${names.at(-1)}` : names.join('/') };
  });
}

/** Each class is cut by itself, so that every part has its share of it. Validation never takes test examples. */
function partsOf({ isTest }: Pick<Labelled, 'isTest'>, byClass: Ids[], seed: number): Parts {
  const cut = byClass.map((rows): Parts => {
    const order = new Random(seed, 'split', rows[0]).shuffled(rows);
    const held = rows.length > 1 ? Math.max(1, Math.round(TEST_SHARE * rows.length)) : 0;
    const isHeld = (row: number, place: number): boolean => (isTest ? isTest[row] === 1 : place < held);
    const rest = order.filter((row, place) => !isHeld(row, place));
    const valid = Math.round(VALIDATION_SHARE * rest.length);
    return { test: order.filter(isHeld), valid: rest.subarray(0, valid), train: rest.subarray(valid) };
  });
  const mixed = (part: keyof Parts): Ids =>
    new Random(seed, 'mix', part).shuffled(concatIds(cut.map((own) => own[part])));
  return { train: mixed('train'), valid: mixed('valid'), test: mixed('test') };
}

/** `labels` is of all the rows, those of updates too. An update's rows follow the earlier ones. */
function updateGroups({ labels: own, updates = [] }: Updated, labels: Uint16Array): Group[] {
  let end = own.length;
  return updates.map(({ name, classes, ...update }) => {
    const start = (end += update.labels.length) - update.labels.length;
    const isTest = update.isTest && new Uint8Array(labels.length);
    isTest?.set(update.isTest ?? [], start);
    const byClass = rowsByKey(update.labels, classes.length).filter(({ length }) => length > 0);
    return { name, isTest, rows: byClass.map((rows) => rows.map((row) => start + row)) };
  });
}

function splitStream(data: Updated, settings: StreamSettings, seed: number): Stream {
  const { labels } = withUpdatedRows(data);
  const owners = new Uint8Array(labels.length);
  const own = groupsOf(data, settings, seed).map((group) => ({ ...group, isTest: data.isTest }));
  const tasks = [...own, ...updateGroups(data, labels)].map(({ name, rows, isTest }, task): ClassTask => {
    for (const row of concatIds(rows)) owners[row] = task;
    const parts = partsOf({ isTest }, rows, seed);
    const lacking = (['train', 'test'] as const).find((part) => parts[part].length === 0);
    if (lacking) throw new InputError(`The task ${quoted(name)} has too few examples to ${lacking} on.`);
    const train = parts.train.subarray(0, settings.examplesPerTask || Infinity);
    return { name, classes: rows.map(([row]) => labels[row]), ...parts, train };
  });
  return { tasks, totalEvents: owners.length, notices: [], taskOf: (id) => owners[id], rowOf: (id) => id };
}

/** Every task has the same test rows, so that no task trains on a row that another tests. */
function transformedStream(data: Updated, settings: StreamSettings, seed: number): Stream {
  if (data.updates)
    throw new InputError(`The tasks of a ${settings.stream} stream are all the same examples, so it takes no update.`);
  const [rows, length] = [data.labels.length, settings.tasks || USUAL_TRANSFORMS];
  if (rows * length > MOST_IDS)
    throw new InputError(`${length} tasks of ${count(rows, 'example')} are too many. Lower tasks.`);
  const { train, valid, test } = partsOf(data, rowsByKey(data.labels, data.classes.length), seed);
  const tasks = Array.from({ length }, (_, task): ClassTask => {
    const own = (ids: Ids): Ids => ids.map((row) => task * rows + row);
    return {
      name:
        settings.stream === 'rotated' ? `${Number((task * settings.angle).toFixed(2))}°` : `Permutation ${task + 1}`,
      classes: [...data.classes.keys()],
      train: own(new Random(seed, 'sample', task).sample(train, settings.examplesPerTask || Infinity)),
      valid: own(valid),
      test: own(test),
    };
  });
  const notices = data.tasks ? ["The data's own tasks are not used."] : [];
  return {
    tasks,
    totalEvents: rows * length,
    notices,
    taskOf: (id) => Math.floor(id / rows),
    rowOf: (id) => id % rows,
  };
}

export const buildStream = (data: Updated, settings: StreamSettings, seed: number): Stream =>
  (settings.stream === 'split' ? splitStream : transformedStream)(data, settings, seed);
