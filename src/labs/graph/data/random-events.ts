import { Random } from '../../../core/random';
import { toDataset, type GraphDataset } from './graph';

const RELATIONS = 200;
const DAYS = 360;

/** Events of a chosen size that mean nothing, for timing. Every entity occurs, and a few are busy, as in real data. */
export function randomEvents(entities: number, events: number): GraphDataset {
  const random = new Random('random events');
  const names = (kind: string, length: number): string[] => Array.from({ length }, (_, i) => `${kind} ${i}`);
  const column = (count: number): Uint32Array => {
    const draw = random.weighted(Array.from({ length: count }, (_, rank) => 1 / (rank + 1) ** 1.2));
    return new Uint32Array(events).map((_, event) => (event < count ? event : draw()));
  };
  const [subjects, relations, objects] = [entities, RELATIONS, entities].map(column);
  const times = new Float64Array(events).map(() => random.below(DAYS));
  const [entityNames, relationNames] = [names('entity', entities), names('relation', RELATIONS)];
  return toDataset(
    { subjects, relations, objects, times, entityNames, relationNames, clock: 'steps' },
    { name: 'Random events', skipped: 0, notices: [] },
  );
}
