// TIE's replay: task t trains on D_t and |M| draws from the last 5 tasks, in proportion to `patternWeights`.

import { concatIds, tally, type Ids } from '../../core/arrays';
import { InputError } from '../../core/errors';
import type { Triples } from '../../core/learner';
import { defineMethod } from '../../training/method';
import { replay, type ReplayBuffer } from '../shared/buffer';
import { TIE } from '../shared/citations';
import { buffer } from '../shared/settings';

/** W: how many past tasks are kept, whole. */
const WINDOW = 5;
const RECENCY_SCALE = 10;

/** The parts of an event that each pattern looks at, and its weight. */
const PATTERNS: [(keyof Triples)[], number][] = [
  [['subjects', 'relations', 'objects'], 2],
  [['subjects', 'objects'], 1.5],
  [['subjects', 'relations'], 1.3],
  [['relations', 'objects'], 1.3],
  [['subjects'], 1],
  [['objects'], 1],
];

/**
 * For each kept event, of task t′: exp((t′ − t) / 10) · (1 + Σ_p w_p [ln(1 + h_p) + ½·W·ln(1 + c_p)]),
 * where h_p counts its pattern p among the kept events, and c_p in the current task.
 */
export function patternWeights(triples: Triples, kept: ReplayBuffer, current: Ids): Float32Array {
  const stored = concatIds(kept);
  const frequency = new Float64Array(stored.length).fill(1);
  for (const [parts, weight] of PATTERNS) {
    const keysOf = (ids: Ids): string[] =>
      Array.from(ids, (id) => parts.reduce((key, part) => `${key} ${triples[part][id]}`, ''));
    const keys = keysOf(stored);
    const [inMemory, inTask] = [tally(keys), tally(keysOf(current))];
    keys.forEach(
      (key, i) =>
        (frequency[i] +=
          weight * (Math.log1p(inMemory.get(key) ?? 0) + (WINDOW / 2) * Math.log1p(inTask.get(key) ?? 0))),
    );
  }
  const recency = kept.flatMap((ids, task) =>
    Array<number>(ids.length).fill(Math.exp((task - kept.length) / RECENCY_SCALE)),
  );
  // JavaScript engines differ in the last bit of exp and log. In single precision they agree.
  return Float32Array.from(frequency, (value, i) => value * recency[i]);
}

export default defineMethod<{ buffer: typeof buffer }, ReplayBuffer>({
  name: 'patterns',
  title: 'Pattern replay',
  kind: 'memory',
  summary: 'Keeps the last 5 tasks whole, and replays a buffer of draws that favour frequent and recent patterns.',
  citation: TIE,
  needs: 'triples',
  settings: { buffer },
  consolidate: ({ kept = [], task }) => [...kept, task.train].slice(-WINDOW),
  pool(ids, at) {
    if (!at.triples) throw new InputError('Pattern replay needs the events of a graph.');
    const stored = concatIds(at.kept);
    const draw = at.taskRandom('draw').weighted(patternWeights(at.triples, at.kept, at.task.train));
    return concatIds([ids, Uint32Array.from({ length: at.settings.buffer }, () => stored[draw()])]);
  },
  stored: replay.stored,
  cost: ({ buffer }, past) => ({ extraExamples: past > 0 ? buffer : 0 }),
});
