import { valuesFor, type SettingValues } from '../../../core/settings';
import type { Stream } from '../data/stream';
import { filterSettings, otherAnswers } from '../models/filter';
import { countsByTask, worldSettings } from '../models/open-world';
import { indexQueries, objectQueries } from '../models/queries';

export interface Candidates {
  /** How many entities the answer is ranked among, after the filter. It is 0 if the answer has not been met. */
  count: number;
  /** Whether the event has an entity or a relation that has not been met. */
  isUnmet: boolean;
}

/** Returns a function that says what an event's object is ranked among after a task. */
export function candidatesIn(
  stream: Stream,
  settings: SettingValues,
): (event: number, afterTask: number) => Candidates {
  const { filter, world } = valuesFor({ ...filterSettings, ...worldSettings }, settings);
  const [leftOut, seen] = [otherAnswers(indexQueries(stream), filter), countsByTask(stream)];
  return (event, afterTask) => {
    // An untrained model in an open world has the rows of the first task.
    const { entities, relations } = seen[world === 'open' ? Math.max(0, afterTask - 1) : seen.length - 1];
    if (stream.objects[event] >= entities) return { count: 0, isUnmet: true };
    const others = leftOut(objectQueries(Uint32Array.of(event)))?.ids.filter((entity) => entity < entities) ?? [];
    return {
      count: entities - others.length,
      isUnmet: stream.subjects[event] >= entities || stream.relations[event] >= relations,
    };
  };
}
