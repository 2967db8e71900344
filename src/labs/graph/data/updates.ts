// Each update of a graph is one more task, split as the next window would have been.
import { concatIds, ensure, range, span } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';
import { count } from '../../../core/text';
import { SECONDS_A_DAY, type Calendar } from '../../../io/calendar';
import { Question } from '../../../io/options';
import { pickEvents, timeInWords, type Events, type Graph, type GraphDataset } from './graph';
import { looseName } from './names';
import { splitWindow } from './split';
import type { Stream, StreamSettings } from './stream';
import { timeOnCalendar } from './times';
import { windowsFor } from './windows';

/** As a multiple of the longest gap so far. */
const UNUSUAL_GAP = 2;
/** A few look-alikes are in any large graph. */
const FEWEST_RESPELT = 3;

/** An update's times, as the earlier events count theirs. */
function timesOn({ clock }: Graph, update: GraphDataset): Float64Array {
  if (clock === update.clock) return update.times;
  if (clock !== 'steps' && update.clock !== 'steps')
    return update.times.map((time) => (clock === 'days' ? time / SECONDS_A_DAY : time * SECONDS_A_DAY));
  const [before, now] = clock === 'steps' ? ['step numbers', 'dates'] : ['dates', 'step numbers'];
  throw new InputError(`${update.name} has ${now}, and the events that were learned have ${before}.`);
}

/** Refuses events that are not later than the earlier ones. Returns a notice if they are much later. */
function checkTimes(earlier: Graph, { name, times }: GraphDataset, calendar: Calendar): string[] {
  const { clock } = earlier;
  const last = earlier.times[earlier.times.length - 1];
  const next = times.findIndex((time) => time > last);
  const end = `${timeOnCalendar(last, earlier, calendar)}, the last time that the model has seen`;
  if (next < 0) throw new InputError(`No event in ${name} comes after ${end}. An update takes only later events.`);
  if (next > 0) {
    // A range is of whole days.
    const day = clock === 'seconds' ? SECONDS_A_DAY : 1;
    const from = String(timeInWords(Math.max(times[next], Math.floor(last / day + 1) * day), clock)).split('T')[0];
    throw new Question(
      `${name} overlaps what was learned: it has ${count(next, 'event')} at or before ${end}. Read it from ${from} on (in the command, --from ${from}).`,
      [{ label: `Read it from ${from} on`, options: { from } }],
    );
  }
  const longest = earlier.times.reduce((most, time, i, all) => Math.max(most, time - (all[i - 1] ?? time)), 0);
  if (times[0] - last <= UNUSUAL_GAP * longest) return [];
  const start = timeOnCalendar(times[0], earlier, calendar);
  return [`${name} begins at ${start}, long after ${end}. This model will take no events from in between.`];
}

/** Refuses an update whose entities are named in another way. Returns a notice of the new ones. */
function checkNames({ entityNames: known }: Graph, { name, entityNames }: GraphDataset): string[] {
  const [exact, loose] = [new Set(known), new Map(known.map((each) => [looseName(each), each]))];
  const areIds = (names: string[]): boolean => names.every((each) => /^\d+$/.test(each));
  if (areIds(known) !== areIds(entityNames))
    throw new InputError(
      `The entities of ${name} are such as ${quoted(entityNames[0])}, and the model's such as ${quoted(known[0])}. Give ids with the files that name them, or without, as in training.`,
    );
  const fresh = entityNames.filter((each) => !exact.has(each));
  const twins = fresh.filter((each) => loose.has(looseName(each)));
  const twin =
    twins.length > 0 && `${quoted(twins[0])} looks like the model's ${quoted(loose.get(looseName(twins[0])) ?? '')}`;
  if (twins.length >= Math.max(FEWEST_RESPELT, fresh.length / 2))
    throw new InputError(
      `${name} spells ${count(twins.length, 'name')} in another way: ${twin}. Spell them as before.`,
    );
  const news = `Of the ${count(entityNames.length, 'entity', 'entities')} in ${name}, ${fresh.length.toLocaleString('en')} ${fresh.length === 1 ? 'is' : 'are'} new`;
  return fresh.length > 0 ? [`${news}, such as ${quoted(fresh[0])}.${twin ? ` ${twin}, and is kept apart.` : ''}`] : [];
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
    const isClosed = settings.topEntities > 0 && settings.topEntities < dataset.entityNames.length;
    const [ofTimes, ofNames] = [checkTimes(stream, update, settings), checkNames(stream, update)];
    const graph = followedBy(stream, update, isClosed);
    const ids = span(stream.times.length, graph.times.length);
    const kept = `${count(ids.length, 'event')}${isClosed ? ` between the ${settings.topEntities} busiest entities` : ''}`;
    const parts = splitWindow(ids, graph.times, settings, [seed, stream.windows]);
    if (!parts) throw new InputError(`${update.name} has ${kept}, which is too few to split into a task.`);
    const name = taskName(dataset, graph.times.subarray(ids[0]), settings, stream.windows);
    const before = { entities: stream.entityNames.length, relations: stream.relationNames.length };
    const notices = [
      ...ofTimes,
      ...(isClosed ? [] : ofNames),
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
