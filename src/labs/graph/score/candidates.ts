import { valuesFor, type SettingValues } from '../../../core/settings';
import type { Stream } from '../data/stream';
import { filterSettings, otherAnswers } from '../models/filter';
import { countsByTask, worldSettings } from '../models/open-world';
import { indexQueries, queriesFor, type End } from '../models/queries';

export interface Candidates {
  /** How many entities the answer is ranked among, after the filter. It is 0 if the answer has not been met. */
  count: number;
  /** Whether the event has an entity or a relation that has not been met. */
  isUnmet: boolean;
}

/** Returns a function that says what one end of an event is ranked among after a task. */
export function candidatesIn(
  stream: Stream,
  settings: SettingValues,
): (event: number, end: End, afterTask: number) => Candidates {
  const { filter, world } = valuesFor({ ...filterSettings, ...worldSettings }, settings);
  const queries = indexQueries(stream);
  const [leftOut, seen] = [otherAnswers(queries, filter), countsByTask(stream, world)];
  return (event, end, afterTask) => {
    // An untrained model in an open world has the rows of the first task.
    const { entities, relations } = seen[Math.max(0, afterTask - 1)];
    const asked = queriesFor(Uint32Array.of(event), end);
    if (queries.answers[asked[0]] >= entities) return { count: 0, isUnmet: true };
    const others = leftOut(asked)?.ids.filter((entity) => entity < entities) ?? [];
    return {
      count: entities - others.length,
      isUnmet: queries.subjects[asked[0]] >= entities || stream.relations[event] >= relations,
    };
  };
}
