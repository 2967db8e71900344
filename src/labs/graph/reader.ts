import { valuesFor, type SettingValues } from '../../core/settings';
import { inSentence } from '../../core/text';
import { busiestOf, overlapOf, sizesOf, type Profile } from '../../datasets/profile';
import type { Reader } from '../../datasets/read';
import { EDGE_ROLES } from '../../io/headings';
import type { GraphDataset } from './data/graph';
import { graphFrom } from './data/read';
import { queriesFrom } from './data/read/queries';
import { cutIntoTasks, streamSettings } from './data/stream';
import { withUpdates } from './data/updates';
import { windowSettings } from './data/windows';

function profile(dataset: GraphDataset, settings: SettingValues): Profile {
  const values = valuesFor(streamSettings, settings);
  const { tasks, notices, subjects, relations, objects } = withUpdates(
    cutIntoTasks(dataset, values, 0),
    dataset,
    values,
    0,
  );
  const among = values.topEntities ? `, among the ${values.topEntities} busiest entities` : '';
  const counts = dataset.entityNames.map((name): [string, number] => [name, 0]);
  dataset.subjects.forEach((subject, event) => {
    counts[subject][1]++;
    if (dataset.objects[event] !== subject) counts[dataset.objects[event]][1]++;
  });
  return {
    tasks: sizesOf(tasks),
    overlapNotes: { facts: 'A fact is a subject, a relation and an object.' },
    overlaps: {
      facts: overlapOf(tasks, (event) => [`${subjects[event]} ${relations[event]} ${objects[event]}`]),
      actors: overlapOf(tasks, (event) => [subjects[event], objects[event]]),
    },
    busiest: { kind: 'Busiest actors', counts: busiestOf(counts) },
    notices,
    cut: `${inSentence(windowSettings.window.choices[values.window])} each${among}`,
  };
}

export default {
  roles: EDGE_ROLES,
  read: (sources, request) => graphFrom(sources, request),
  readUpdate: graphFrom,
  readQueries: queriesFrom,
  profile,
} satisfies Reader<GraphDataset>;
