// Cuts a dataset into tasks. Nothing here depends on a run's seed or encoder, so that all of them meet the same tasks.
import { concatIds, sum, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import { PARTS, type Task } from '../../../core/learner';
import { checkLimit, limitOf } from '../../../core/limits';
import { inFixedOrder } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';
import { count } from '../../../core/text';
import { asPartOf, type Work } from '../../../core/work';
import { categorise, namer } from './categories';
import { SIDES, type Domain, type SocialDataset, type SocialEvent } from './dataset';
import { contentOf, isShort } from './words';

const onOrOff = { on: 'On', off: 'Off' };

export const corpusSettings = {
  eventsPerTask: {
    label: 'Events a task',
    help: 'The most events that a task may have, before it is split; 0 for all.',
    default: 1000,
    min: 0,
    max: limitOf('events'),
    whole: true,
  },
  contentFilter: {
    label: 'Content filter',
    help: 'Leaves out rows with sexual, violent or abusive words.',
    default: 'on',
    choices: onOrOff,
  },
  templates: {
    label: 'Templates',
    help: "Puts ConceptNet's bare phrases into sentences.",
    default: 'on',
    choices: onOrOff,
  },
  pretrainPairs: {
    label: 'Pre-training pairs',
    help: "How many of the data's paraphrase pairs to learn before the first task.",
    default: 1000,
    min: 0,
    max: limitOf('events'),
    whole: true,
  },
  pretrainEvents: {
    label: 'Pre-training events',
    help: 'How many short events that are in no task to reword, and learn with those pairs.',
    default: 0,
    min: 0,
    max: limitOf('events'),
    whole: true,
    addedLater: true,
  },
} satisfies Settings;

type Values = ValuesOf<typeof corpusSettings>;

export interface Example extends SocialEvent {
  /** Its place in `pools`. */
  pool: number;
  /** Its categories within its domain, or −1. */
  motive: number;
  emotion: number;
  /** The event with one word changed. */
  lookAlikes?: string[];
}

export interface SocialTask extends Task {
  domain: string;
  /** Its motive categories, each by its commonest words. */
  clusters: { motive: number; words: string[] }[];
}

export interface Corpus {
  examples: Example[];
  tasks: SocialTask[];
  /** The examples for pre-training, which have a paraphrase and nothing else. */
  pairs: Ids;
  /** Events for pre-training that are in no task. */
  spare: SocialEvent[];
  /** The training examples that are to be reworded. */
  madeFor: number[];
  /** Where false answers come from: each domain's training examples, then those for pre-training. */
  pools: Ids[];
  totalEvents: number;
  notices: string[];
}

type Part = (typeof PARTS)[number];

const MOTIVES = 5;
const EMOTIONS = 8;
/** The motive categories of a domain's two tasks, counted from the largest. */
const HALVES = { A: [0, 3, 4], B: [1, 2] };

const rowsIn = (events: SocialEvent[]): number =>
  sum(events.flatMap((event) => SIDES.map((side) => event[side].length)));

function mapTexts<Event extends SocialEvent>(
  event: Event,
  change: (texts: string[], part: keyof SocialEvent) => string[],
): Event {
  const [text] = change([event.text], 'text');
  return { ...event, text, ...Object.fromEntries(SIDES.map((side) => [side, change(event[side], side)])) };
}

/** 70, 10 and 20 in a hundred. A text that has a part already, from another domain, keeps it. */
function split(examples: Example[], parts: Map<string, Part>): Record<Part, Example[]> {
  const trainEnd = Math.floor(0.7 * examples.length + 1e-9);
  const validEnd = Math.max(trainEnd + 1, Math.floor(0.8 * examples.length + 1e-9));
  const found: Record<Part, Example[]> = { train: [], valid: [], test: [] };
  examples.forEach((example, i) => {
    const part = parts.get(example.text) ?? (i < trainEnd ? 'train' : i < validEnd ? 'valid' : 'test');
    parts.set(example.text, part);
    found[part].push(example);
  });
  return found;
}

async function* addDomain(corpus: Corpus, domain: Domain, settings: Values, parts: Map<string, Part>): Work {
  const cutBy = domain.events.some(({ intents }) => intents.length > 0) ? 'intents' : 'reactions';
  const events = inFixedOrder(
    domain.events.filter((event) => event[cutBy].length > 0),
    ({ text }) => text,
  );
  const answers = events.map((event) => event[cutBy]);
  const motives = yield* categorise(answers, MOTIVES);
  const nameOf = namer(answers, motives);
  const all = events.map((event, i) => ({ ...event, pool: corpus.pools.length, motive: motives[i], emotion: -1 }));
  const halves = Object.entries(HALVES).map(([letter, own]) => ({
    name: `${domain.name} ${letter}`,
    own,
    examples: all.filter(({ motive }) => own.includes(motive)).slice(0, settings.eventsPerTask || Infinity),
  }));
  const used = halves.flatMap(({ examples }) => examples);
  const capped = `A task uses ${settings.eventsPerTask.toLocaleString('en')} events at most. Set eventsPerTask to 0 for the rest.`;
  if (used.length < all.length && !corpus.notices.includes(capped)) corpus.notices.push(capped);
  const reactions = used.map((example) => example.reactions);
  const emotions = yield* categorise(reactions, EMOTIONS);
  used.forEach((example, i) => (example.emotion = emotions[i]));

  const templates = settings.templates === 'on' ? domain.templates : undefined;
  const inSentences = (example: Example): Example =>
    mapTexts(example, (texts, part) => texts.map((text) => templates?.[part].replace('{}', () => text) ?? text));
  const addExample = (example: Example): number => corpus.examples.push(inSentences(example)) - 1;
  if (settings.pretrainEvents > 0) corpus.spare = corpus.spare.concat(all.map(inSentences));
  const trained: Ids[] = [];
  for (const { name, own, examples } of halves) {
    const found = split(examples, parts);
    if (PARTS.some((part) => found[part].length === 0)) {
      corpus.notices.push(`The task ${name} was dropped: it has too few events to split.`);
      continue;
    }
    const [train, valid, test] = PARTS.map((part) => Uint32Array.from(found[part], addExample));
    const clusters = own
      .filter((motive) => motives.includes(motive))
      .map((motive) => ({ motive, words: nameOf(motive) }));
    corpus.tasks.push({ name, domain: domain.name, clusters, train, valid, test });
    trained.push(train);
  }
  corpus.pools.push(concatIds(trained));
}

/** An event with the content words of one in a task is left out, so that no task is met before its turn. */
function spareEvents({ examples, spare, notices }: Corpus, wanted: number): SocialEvent[] {
  const keyOf = ({ text }: SocialEvent): string => contentOf(text).join(' ');
  const inTasks = new Set(examples.map(keyOf));
  const free = spare.filter((event) => isShort(event.text) && !inTasks.has(keyOf(event)));
  if (free.length < wanted)
    notices.push(
      `pretrainEvents is ${wanted.toLocaleString('en')}, but outside the tasks the data has ${count(free.length, 'event')} of two or three content words.`,
    );
  return inFixedOrder(free, ({ text }) => text).slice(0, wanted);
}

export async function* buildCorpus(dataset: SocialDataset, settings: Values): Work<Corpus> {
  checkLimit('tasks', 2 * dataset.domains.length, `${dataset.name.slice(0, 60)}, at two tasks a domain,`);
  const totalEvents = sum(dataset.domains.map(({ events }) => events.length));
  const corpus: Corpus = {
    examples: [],
    tasks: [],
    pairs: new Uint32Array(),
    spare: [],
    madeFor: [],
    pools: [],
    totalEvents,
    notices: [],
  };
  const flagged = new Set(settings.contentFilter === 'on' ? dataset.flagged : []);
  const parts = new Map<string, Part>();
  let removed = 0;
  for (const [index, domain] of dataset.domains.entries()) {
    const events = domain.events
      .filter(({ text }) => !flagged.has(text))
      .map((event) => mapTexts(event, (texts) => texts.filter((text) => !flagged.has(text))));
    removed += rowsIn(domain.events) - rowsIn(events);
    const stage = { stage: 'Cutting into tasks', share: index / dataset.domains.length };
    yield* asPartOf(stage, addDomain(corpus, { ...domain, events }, settings, parts));
  }
  if (removed > 0) corpus.notices.unshift(`The content filter removed ${count(removed, '(event, answer) row')}.`);
  if (corpus.tasks.length === 0) {
    throw new InputError(
      ['No task has enough events: each needs 4 at least, and a domain makes two tasks.', ...corpus.notices].join(' '),
    );
  }

  corpus.spare = spareEvents(corpus, settings.pretrainEvents);
  const pairs = inFixedOrder(dataset.pairs, (pair) => pair.join()).slice(0, settings.pretrainPairs);
  const blank = { intents: [], reactions: [], pool: corpus.pools.length, motive: -1, emotion: -1 };
  const addPair = ([text, other]: string[]): number =>
    corpus.examples.push({ ...blank, text, paraphrases: [other] }) - 1;
  corpus.pairs = Uint32Array.from(pairs, addPair);
  corpus.pools.push(corpus.pairs);
  return corpus;
}
