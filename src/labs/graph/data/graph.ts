import { range } from '../../../core/arrays';
import { checksum } from '../../../core/checksum';
import { quoted } from '../../../core/errors';
import type { Triples } from '../../../core/learner';
import { count } from '../../../core/text';
import type { Provenance } from '../../../datasets/dataset';
import type { Clock } from '../../../io/calendar';

export interface Events extends Triples {
  times: Float64Array;
}

/** Distinct events in order of time. Every entity and relation occurs. */
export interface Graph extends Events {
  entityNames: string[];
  relationNames: string[];
  clock: Clock;
}

/** The first times of the validation and the test period. */
export interface Periods {
  validFrom: number;
  testFrom: number;
}

export interface GraphDataset extends Graph, Provenance {
  kind: 'temporal-graph';
  /** The simulated world names its own windows. */
  windowNames?: string[];
  /** If its train, valid and test files follow one another in time. They are no part of its checksum. */
  periods?: Periods;
  updates?: GraphDataset[];
}

export function pickEvents({ subjects, relations, objects, times }: Events, rows: Uint32Array): Events {
  return {
    subjects: rows.map((row) => subjects[row]),
    relations: rows.map((row) => relations[row]),
    objects: rows.map((row) => objects[row]),
    times: new Float64Array(rows.length).map((_, i) => times[rows[i]]),
  };
}

function checksumOf({ entityNames, relationNames, clock, subjects, relations, objects, times }: Graph): string {
  const columns = [subjects, relations, objects, times].map((column) => new Uint8Array(column.buffer));
  return checksum(JSON.stringify([entityNames, relationNames, clock]), ...columns);
}

/** Sorts events, and drops and counts exact duplicates. */
export function toDataset(
  raw: Graph,
  about: Pick<GraphDataset, 'name' | 'skipped' | 'notices' | 'windowNames' | 'periods' | 'skips' | 'readAs'>,
): GraphDataset {
  const { subjects, relations, objects, times } = raw;
  const compare = (a: number, b: number): number =>
    times[a] - times[b] || subjects[a] - subjects[b] || relations[a] - relations[b] || objects[a] - objects[b];
  const rows = range(times.length)
    .sort(compare)
    .filter((row, i, sorted) => i === 0 || compare(sorted[i - 1], row) !== 0);
  const graph = { ...raw, ...pickEvents(raw, rows) };
  const duplicates = times.length - rows.length;
  return { kind: 'temporal-graph', ...graph, ...about, checksum: checksumOf(graph), duplicates };
}

/** An ISO date where the file had dates, else its own number. */
export function timeInWords(time: number, clock: Clock): string | number {
  if (clock === 'steps') return time;
  return clock === 'days'
    ? new Date(time * 86_400_000).toISOString().split('T')[0]
    : new Date(time * 1000).toISOString().replace('.000', '');
}

export interface GraphFacts {
  events: number;
  entities: number;
  relations: number;
  first: string | number;
  last: string | number;
}

export function graphFacts({ times, clock, entityNames, relationNames }: Graph): GraphFacts {
  const [first, last] = [times[0], times[times.length - 1]].map((time) => timeInWords(time, clock));
  return { events: times.length, entities: entityNames.length, relations: relationNames.length, first, last };
}

/** A reader's notice, which the catalogue's CAMEO list answers. */
export const LACKS_CAMEO =
  'The relations are CAMEO codes. To name them, give the CAMEO list too: cameo in the catalogue.';

/** The relation of every event in an edge list. */
export const ONLY_RELATION = 'links to';

export function whatIsLearned(graph: Graph): string {
  const { events, entities, relations, first } = graphFacts(graph);
  const [subject, object] = [graph.subjects[0], graph.objects[0]].map((id) => quoted(graph.entityNames[id]));
  const relation = quoted(graph.relationNames[graph.relations[0]]);
  const when = graph.clock === 'steps' ? `at step ${first}` : `on ${String(first).split('T')[0]}`;
  return (
    `From ${count(events, 'event')} among ${count(entities, 'entity', 'entities')}, with ${count(relations, 'relation')}, ` +
    'a model will learn to predict the object or the subject of an event from the rest of it. ' +
    `For example, ${when}, given the subject ${subject} and the relation ${relation}, the object is ${object}.`
  );
}
