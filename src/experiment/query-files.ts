// What another program needs in order to be compared with the lab on the same split.
import { PARTS } from '../core/learner';
import { timeInWords } from '../data/graph';
import type { Corpus } from '../data/social/corpus';
import type { Stream } from '../data/stream';
import { eventInWords } from '../labs/temporal-graph';
import type { RankedQueries } from './record';
import { toCsv } from './to-csv';

export function splitCsv(stream: Stream): string {
  const { subjects, relations, objects, times, clock } = stream;
  const rows = stream.tasks.flatMap((task, index) =>
    PARTS.flatMap((part) =>
      Array.from(task[part].toSorted(), (event) => [
        ...[
          event,
          index + 1,
          part,
          subjects[event],
          relations[event],
          objects[event],
          timeInWords(times[event], clock),
        ],
        ...eventInWords(stream, event),
      ]),
    ),
  );
  return toCsv(
    ['event', 'task', 'part', 'subject_id', 'relation_id', 'object_id', 'time', 'subject', 'relation', 'object'],
    rows,
  );
}

export function socialSplitCsv({ tasks, examples }: Corpus): string {
  const rows = tasks.flatMap((task, index) =>
    PARTS.flatMap((part) =>
      Array.from(task[part], (event) => {
        const { text, intents, reactions } = examples[event];
        return [event, index + 1, part, task.domain, text, JSON.stringify(intents), JSON.stringify(reactions)];
      }),
    ),
  );
  return toCsv(['id', 'task', 'part', 'domain', 'event', 'intent', 'reaction'], rows);
}

/** `afterEachTask[t][j]` is task j's test queries, ranked after learning task t. Both count from 0 here. */
export function ranksCsv(afterEachTask: RankedQueries[][], filter: string): string {
  const rows = afterEachTask.flatMap((tasks, after) =>
    tasks.flatMap(({ events, ranks }, on) =>
      Array.from(events, (event, i) => [after + 1, on + 1, event, ranks[i], filter]),
    ),
  );
  return toCsv(['after_task', 'on_task', 'event', 'rank', 'filter'], rows);
}
