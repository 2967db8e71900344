// What a dataset is like once it is cut into tasks.
import { concatIds, ensure, tally } from '../core/arrays';
import { PARTS, type Task } from '../core/learner';
import { valuesFor, type SettingValues } from '../core/settings';
import { finish } from '../core/work';
import type { Dataset } from '../data/dataset';
import type { GraphDataset } from '../data/graph';
import { buildCorpus, corpusSettings } from '../data/social/corpus';
import type { SocialDataset } from '../data/social/dataset';
import { wordsOf } from '../data/social/words';
import { cutIntoTasks, streamSettings } from '../data/stream';

export interface Profile {
  tasks: { name: string; train: number; valid: number; test: number }[];
  /** For each kind of thing, [i][j] is the share of task j's that task i has too. */
  overlaps: Record<string, number[][]>;
  /** Of the whole dataset, with the number of events that each is in. */
  busiest: { kind: string; counts: [string, number][] };
  notices: string[];
}

const BUSIEST = 12;

function overlapOf(tasks: Task[], thingsIn: (event: number) => (string | number)[]): number[][] {
  const holders = new Map<string | number, number[]>();
  tasks.forEach((task, index) => {
    for (const event of concatIds(PARTS.map((part) => task[part]))) {
      for (const thing of thingsIn(event)) {
        const held = ensure(holders, thing, () => []);
        if (held.at(-1) !== index) held.push(index);
      }
    }
  });
  const shared = tasks.map(() => tasks.map(() => 0));
  for (const held of holders.values()) for (const i of held) for (const j of held) shared[i][j]++;
  return shared.map((row) => row.map((count, j) => count / (shared[j][j] || 1)));
}

const sizesOf = (tasks: Task[]): Profile['tasks'] =>
  tasks.map(({ name, train, valid, test }) => ({ name, train: train.length, valid: valid.length, test: test.length }));

const top = (counts: [string, number][]): [string, number][] => counts.sort(([, a], [, b]) => b - a).slice(0, BUSIEST);

function graphProfile(dataset: GraphDataset, settings: SettingValues): Profile {
  const { tasks, notices, subjects, relations, objects } = cutIntoTasks(
    dataset,
    valuesFor(streamSettings, settings),
    0,
  );
  const counts = dataset.entityNames.map((name): [string, number] => [name, 0]);
  dataset.subjects.forEach((subject, event) => {
    counts[subject][1]++;
    if (dataset.objects[event] !== subject) counts[dataset.objects[event]][1]++;
  });
  return {
    tasks: sizesOf(tasks),
    overlaps: {
      facts: overlapOf(tasks, (event) => [`${subjects[event]} ${relations[event]} ${objects[event]}`]),
      actors: overlapOf(tasks, (event) => [subjects[event], objects[event]]),
    },
    busiest: { kind: 'Busiest actors', counts: top(counts) },
    notices,
  };
}

async function socialProfile(dataset: SocialDataset, settings: SettingValues): Promise<Profile> {
  const { tasks, examples, notices } = await finish(buildCorpus(dataset, valuesFor(corpusSettings, settings)));
  const side = examples.some(({ intents }) => intents.length > 0) ? 'intents' : 'reactions';
  const flagged = new Set(dataset.flagged);
  const answers = dataset.domains.flatMap(({ events }) => events.flatMap((event) => event[side]));
  return {
    tasks: sizesOf(tasks),
    overlaps: {
      words: overlapOf(tasks, (event) => wordsOf(examples[event].text)),
      [side]: overlapOf(tasks, (event) => examples[event][side]),
    },
    busiest: { kind: `Commonest ${side}`, counts: top([...tally(answers.filter((text) => !flagged.has(text)))]) },
    notices,
  };
}

export async function profileOf(dataset: Dataset, settings: SettingValues): Promise<Profile> {
  return dataset.kind === 'temporal-graph' ? graphProfile(dataset, settings) : socialProfile(dataset, settings);
}
