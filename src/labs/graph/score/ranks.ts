// Reads the ranks that another program wrote, and refuses any that the lab's own runs could not be compared with.
import { ensure } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';
import type { SettingValues } from '../../../core/settings';
import { count } from '../../../core/text';
import { faultAt, forEachNamedRow, numberIn, type NamedRow } from '../../../io/named-columns';
import type { Source } from '../../../io/sources';
import type { Stream } from '../data/stream';
import { endsAsked } from '../models/scoring';
import { candidatesIn, type Candidates } from './candidates';
import { placesOf, type Place } from './splits';

const PLACE = ['after_task', 'on_task', 'event'] as const;
/** By the end that is ranked. */
const RANKS = ['rank', 'subject_rank'] as const;
type Column = (typeof PLACE | typeof RANKS)[number];
type Cells = NamedRow<Column, 'filter'>['cells'];

/** A cell of the matrix, with the ranks of each end that is asked, in the order of the task's `test`. */
export interface RankedTask {
  afterTask: number;
  onTask: number;
  ranks: Float32Array[];
}

/** For each event, its ranks and the line that gave it. */
type Found = Map<number, { ranks: number[]; line: number }>;

function rowFault(cells: Cells, needed: Column[], tasks: number, filter: string): string | undefined {
  const unread = needed.find((name) => Number.isNaN(numberIn(cells[name])));
  if (unread) return `${unread} is ${quoted(cells[unread])}. It must be a number, with no thousands separator.`;
  const after = numberIn(cells.after_task);
  if (!Number.isInteger(after) || after < 0 || after > tasks)
    return `after_task is ${cells.after_task}. It must be from 1 to ${tasks}, or 0 for the untrained model.`;
  if (cells.filter === undefined || cells.filter.toLowerCase() === filter) return undefined;
  return `the filter is ${quoted(cells.filter)}, and the experiment's is ${filter}. Ranks compare only under one filter.`;
}

function eventFault({ event, on_task: task }: Cells, place?: Place): string | undefined {
  if (!place) return `the split has no event ${event}.`;
  if (place.part !== 'test')
    return `event ${event} is in the ${place.part} part, and only test events are ranked. Check that the ranks are for this split and its seed.`;
  if (place.task === numberIn(task)) return undefined;
  return `event ${event} is in task ${place.task}, not ${task}. Tasks count from 1.`;
}

function rankFault(rank: number, candidates: Candidates, filter: string): string | undefined {
  if (rank < 1) return `the rank is ${rank}. Ranks count from 1.`;
  if (rank === Infinity)
    return candidates.isUnmet
      ? undefined
      : 'the rank is infinite. That is only for what an open world has not met yet.';
  if (!Number.isInteger(2 * rank)) return `the rank is ${rank}. It must be a whole number, or end in .5 for a tie.`;
  if (candidates.count === 0)
    return `the rank is ${rank}, but the open world has not met the answer yet. Write Infinity.`;
  if (rank <= candidates.count) return undefined;
  return `the rank is ${rank}, but the query has only ${count(candidates.count, 'candidate')} with filter=${filter}.`;
}

/** A cell is whole or absent. Only one for a task that has not been learned may be absent. */
function wholeCells({ label }: Source, stream: Stream, found: Map<string, Found>): RankedTask[] {
  const { tasks } = stream;
  return Array.from({ length: tasks.length + 1 }).flatMap((_, afterTask) =>
    tasks.flatMap(({ test }, index) => {
      const onTask = index + 1;
      const [own, cell] = [found.get([afterTask, onTask].join()), `after_task ${afterTask} and on_task ${onTask}`];
      if (!own && onTask > afterTask) return [];
      if (!own) throw new InputError(`${label} has no rows with ${cell}. After each task, rank every task so far.`);
      const missing = test.filter((event) => !own.has(event)).sort();
      if (missing.length > 0)
        throw new InputError(
          `${label} lacks ${missing.length} of the ${test.length} test events with ${cell}. The first is event ${missing[0]}.`,
        );
      const ranks = endsAsked(stream).map((end) => Float32Array.from(test, (id) => own.get(id)?.ranks[end] as number));
      return { afterTask, onTask, ranks };
    }),
  );
}

export async function readRanks(source: Source, stream: Stream, settings: SettingValues): Promise<RankedTask[]> {
  const [places, candidatesOf, filter] = [placesOf(stream), candidatesIn(stream, settings), String(settings.filter)];
  const found = new Map<string, Found>();
  const ends = endsAsked(stream);
  const needed = [...PLACE, ...ends.map((end) => RANKS[end])];
  await forEachNamedRow(source, { needed, optional: ['filter'] }, ({ line, cells }) => {
    const [afterTask, onTask, event, ...ranks] = needed.map((name) => numberIn(cells[name]));
    const own = ensure(found, [afterTask, onTask].join(), (): Found => new Map());
    const earlier = own.get(event);
    const fault =
      rowFault(cells, needed, stream.tasks.length, filter) ??
      eventFault(cells, places.get(event)) ??
      ends.map((end) => rankFault(ranks[end], candidatesOf(event, end, afterTask), filter)).find(Boolean) ??
      (earlier && `event ${event} has a rank after task ${afterTask} already, on line ${earlier.line}.`);
    if (fault) throw faultAt(source, line, fault);
    own.set(event, { ranks, line });
  });
  return wholeCells(source, stream, found);
}
