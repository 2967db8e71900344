import { InputError, quoted } from '../../../core/errors';
import { PARTS } from '../../../core/learner';
import { faultAt, forEachNamedRow, numberIn } from '../../../io/named-columns';
import type { Source } from '../../../io/sources';
import type { Stream } from '../data/stream';

/** Where an event is. Tasks count from 1. */
export interface Place {
  task: number;
  part: (typeof PARTS)[number];
}

export function placesOf({ tasks }: Stream): Map<number, Place> {
  const places = new Map<number, Place>();
  for (const [index, task] of tasks.entries())
    for (const part of PARTS) {
      const place = { task: index + 1, part };
      for (const event of task[part]) places.set(event, place);
    }
  return places;
}

const COLUMNS = ['event', 'task', 'part', 'subject_id', 'relation_id', 'object_id'] as const;
const ADVICE = "So this is not the split that its name and its folder's experiment.json give. Export it again.";

/** The other program learned from this file, so it must be the split that the lab's runs had. */
export async function checkSplits(source: Source, stream: Stream): Promise<void> {
  const unread = placesOf(stream);
  await forEachNamedRow(source, { needed: COLUMNS }, ({ line, cells }) => {
    const event = numberIn(cells.event);
    if (Number.isNaN(event))
      throw faultAt(source, line, `event is ${quoted(cells.event)}, which is not a plain number.`);
    const place = unread.get(event);
    if (!place) throw faultAt(source, line, `event ${quoted(cells.event)} is repeated, or in no task. ${ADVICE}`);
    unread.delete(event);
    const { subjects, relations, objects } = stream;
    const own = {
      event,
      ...place,
      subject_id: subjects[event],
      relation_id: relations[event],
      object_id: objects[event],
    };
    const wrong = COLUMNS.find(
      (name) => own[name] !== (name === 'part' ? cells.part.toLowerCase() : numberIn(cells[name])),
    );
    if (wrong)
      throw faultAt(
        source,
        line,
        `the ${wrong} of event ${event} is ${own[wrong]}, not ${quoted(cells[wrong])}. ${ADVICE}`,
      );
  });
  const [missing] = unread.keys();
  if (missing !== undefined) throw new InputError(`${source.label} lacks event ${missing}. ${ADVICE}`);
}
