// Each update of a graph is one more task, split as the next window would have been.
import { concatIds, ensure, range, span } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import { count } from '../../../core/text';
import { SECONDS_A_DAY, type Calendar } from '../../../io/calendar';
import { pickEvents, timeInWords, type Events, type Graph, type GraphDataset } from './graph';
import { splitWindow } from './split';
import type { Stream, StreamSettings } from './stream';
import { timeOnCalendar } from './times';
import { windowsFor } from './windows';

/** An update's times, as the earlier events count theirs. */
function timesOn({ clock }: Graph, update: GraphDataset): Float64Array {
  if (clock === update.clock) return update.times;
  if (clock !== 'steps' && update.clock !== 'steps')
    return update.times.map((time) => (clock === 'days' ? time / SECONDS_A_DAY : time * SECONDS_A_DAY));
  const [before, now] = clock === 'steps' ? ['step numbers', 'dates'] : ['dates', 'step numbers'];
  throw new InputError(`${update.name} has ${now}, and the events that were learned have ${before}.`);
}

function checkIsLater(earlier: Graph, { name, times }: Pick<GraphDataset, 'name' | 'times'>, calendar: Calendar): void {
  const last = earlier.times[earlier.times.length - 1];
  const next = times.findIndex((time) => time > last);
  if (next === 0) return;
  const end = `${timeOnCalendar(last, earlier, calendar)}, the last time that the model has seen`;
  if (next < 0) throw new InputError(`No event in ${name} comes after ${end}. An update takes only later events.`);
  const from = String(timeInWords(times[next], earlier.clock)).split('T')[0];
  throw new InputError(
    `${name} overlaps what was learned: it has ${count(next, 'event')} at or before ${end}. Take ${next > 1 ? 'them' : 'it'} out, or in the command add --from ${from}.`,
  );
}

/** Renumbers columns in place to follow `known`, and returns that with the new names, by first appearance. */
function numberAfter(known: string[], columns: Uint32Array[], names: string[]): string[] {
  const [all, numbers] = [[...known], new Map(known.map((name, number) => [name, number]))];
  for (let row = 0; row < columns[0].length; row++)
    for (const column of columns) {
      const name = names[column[row]];
      column[row] = ensure(numbers, name, () => all.push(name) - 1);
    }
  return all;
}

/** With `isClosed`, an event is kept only if both of its entities are known. */
function followedBy(earlier: Graph, update: GraphDataset, isClosed: boolean): Graph {
  const known = new Set(earlier.entityNames);
  const isKnown = update.entityNames.map((name) => known.has(name));
  if (!isKnown.includes(true))
    throw new InputError(
      `${update.name} has none of the model's entities, such as ${earlier.entityNames[0]}. If it has ids, give the files that name them too.`,
    );
  const rows = range(update.times.length).filter(
    (row) => !isClosed || (isKnown[update.subjects[row]] && isKnown[update.objects[row]]),
  );
  const added: Events = pickEvents(update, rows);
  const times = new Float64Array(earlier.times.length + rows.length);
  times.set(earlier.times);
  times.set(added.times, earlier.times.length);
  return {
    entityNames: numberAfter(earlier.entityNames, [added.subjects, added.objects], update.entityNames),
    relationNames: numberAfter(earlier.relationNames, [added.relations], update.relationNames),
    subjects: concatIds([earlier.subjects, added.subjects]),
    relations: concatIds([earlier.relations, added.relations]),
    objects: concatIds([earlier.objects, added.objects]),
    times,
    clock: earlier.clock,
  };
}

/** As a window of the run's own kind is named, if the events lie in one. */
function taskName(dataset: GraphDataset, times: Float64Array, settings: StreamSettings, window: number): string {
  const [first, last] = [times[0], times[times.length - 1]];
  const own = windowsFor(dataset, first, last, { ...settings, tasks: 1 });
  const windows = own.count === 1 ? own : windowsFor(dataset, first, last, { ...settings, tasks: 1, window: 'equal' });
  return windows.name(settings.window === 'equal' ? window : 0, first, last);
}

export function withUpdates(first: Stream, dataset: GraphDataset, settings: StreamSettings, seed: number): Stream {
  return (dataset.updates ?? []).reduce((stream, given): Stream => {
    const update = { ...given, times: timesOn(stream, given) };
    checkIsLater(stream, update, settings);
    const isClosed = settings.topEntities > 0;
    const graph = followedBy(stream, update, isClosed);
    const ids = span(stream.times.length, graph.times.length);
    const kept = `${count(ids.length, 'event')}${isClosed ? ` between the ${settings.topEntities} busiest entities` : ''}`;
    const parts = splitWindow(ids, graph.times, settings, [seed, stream.windows]);
    if (!parts) throw new InputError(`${update.name} has ${kept}, which is too few to split into a task.`);
    const name = taskName(dataset, graph.times.subarray(ids[0]), settings, stream.windows);
    const before = { entities: stream.entityNames.length, relations: stream.relationNames.length };
    const notices = [
      ...(ids.length < update.times.length ? [`Of ${update.name}, only ${kept} are used.`] : []),
      ...(stream.isForecast
        ? [`${update.name} comes after the test period, so no score is a forecast once it is learned.`]
        : []),
    ];
    return {
      ...stream,
      ...graph,
      tasks: [...stream.tasks, { name, ...parts }],
      windows: stream.windows + 1,
      beforeUpdates: [...stream.beforeUpdates, before],
      totalEvents: stream.totalEvents + update.times.length,
      notices: [...stream.notices, ...notices],
    };
  }, first);
}
