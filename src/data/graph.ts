import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { range } from '../core/arrays';
import type { Triples } from '../core/learner';

/** What a time counts: a file's own steps, or days or seconds since 1970 in UTC. */
export type Clock = 'steps' | 'days' | 'seconds';

export interface Events extends Triples {
  times: Float64Array;
}

/** Distinct events in order of time, then subject, relation and object. Every entity and relation occurs. */
export interface Graph extends Events {
  entityNames: string[];
  relationNames: string[];
  clock: Clock;
}

export interface GraphDataset extends Graph {
  kind: 'temporal-graph';
  name: string;
  /** Of the events and names alone, so that the order of rows and files does not matter. */
  checksum: string;
  duplicates: number;
  skipped: number;
  /** What the reader left out or assumed, in words. */
  notices: string[];
  /** The simulated world names its own windows. */
  windowNames?: string[];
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
  const hash = sha256.create().update(new TextEncoder().encode(JSON.stringify([entityNames, relationNames, clock])));
  for (const column of [subjects, relations, objects, times]) hash.update(new Uint8Array(column.buffer));
  return bytesToHex(hash.digest());
}

/** Sorts events, and drops and counts exact duplicates. */
export function toDataset(
  raw: Graph,
  about: Pick<GraphDataset, 'name' | 'skipped' | 'notices' | 'windowNames'>,
): GraphDataset {
  const { subjects, relations, objects, times } = raw;
  const compare = (a: number, b: number): number =>
    times[a] - times[b] || subjects[a] - subjects[b] || relations[a] - relations[b] || objects[a] - objects[b];
  const rows = range(times.length)
    .sort(compare)
    .filter((row, i, sorted) => i === 0 || compare(sorted[i - 1], row) !== 0);
  const graph = { ...raw, ...pickEvents(raw, rows) };
  return {
    kind: 'temporal-graph',
    ...graph,
    ...about,
    checksum: checksumOf(graph),
    duplicates: times.length - rows.length,
  };
}

/** An ISO date where the file had dates, else its own number. */
export function timeInWords(time: number, clock: Clock): string | number {
  if (clock === 'steps') return time;
  return clock === 'days'
    ? new Date(time * 86_400_000).toISOString().slice(0, 10)
    : `${new Date(time * 1000).toISOString().slice(0, 19)}Z`;
}

export interface DatasetFacts extends Pick<
  GraphDataset,
  'kind' | 'name' | 'checksum' | 'duplicates' | 'skipped' | 'notices'
> {
  events: number;
  entities: number;
  relations: number;
  first: string | number;
  last: string | number;
}

export function factsOf(dataset: GraphDataset): DatasetFacts {
  const { kind, name, checksum, duplicates, skipped, notices, times, clock } = dataset;
  const [first, last] = [times[0], times[times.length - 1]].map((time) => timeInWords(time, clock));
  const counts = {
    events: times.length,
    entities: dataset.entityNames.length,
    relations: dataset.relationNames.length,
  };
  return { kind, name, ...counts, duplicates, skipped, first, last, checksum, notices };
}
