// The public corpora that are not plain tables: ConceptNet, ATOMIC 2020 and StoryCommonsense.
import type { Collection, Statement } from '../../social/collection';
import { bareHeading } from '../columns';
import { fileNameOf } from '../sources';
import { eachAlignedLine, eachLine, headless, tabbed, type Format } from './format';
import { ATOMIC } from './table';

const CONCEPTNET_RELATIONS = new Set(
  `AtLocation CapableOf Causes CausesDesire CreatedBy DefinedAs Desires Entails HasA HasFirstSubevent HasLastSubevent
  HasPrerequisite HasProperty HasSubevent IsA MadeOf MotivatedByGoal NotCapableOf NotDesires NotHasProperty PartOf
  ReceivesAction UsedFor`
    .toLowerCase()
    .split(/\s+/),
);

const TEMPLATES = { text: 'you {}', intents: 'because of {}', reactions: 'it leads to {}', paraphrases: 'you {}' };

function addTriple(into: Collection, relation: string, head: string, tail: string): void {
  const statements = new Map<string, Statement>([
    ['motivatedbygoal', { event: head, intents: [tail] }],
    ['causesdesire', { event: tail, intents: [head] }],
    ['causes', { event: head, reactions: [tail] }],
    ['entails', { event: head, paraphrases: [tail] }],
    ['hassubevent', { event: head, paraphrases: [tail] }],
  ]);
  into.add('ConceptNet', statements.get(bareHeading(relation)) ?? { event: head }, TEMPLATES);
}

/** Relation, head, tail, and perhaps a weight, which is 0 for a false triple. */
const conceptNet = headless(
  3,
  (cells) => CONCEPTNET_RELATIONS.has(bareHeading(cells[0])),
  ([relation, head = '', tail = '', weight = '1', ...rest], into, refuse) => {
    if (rest.length > 0 || Number.isNaN(Number(weight))) refuse('a relation, a head, a tail and perhaps a weight');
    if (Number(weight) === 0) into.skipped++;
    else addTriple(into, relation, head, tail);
  },
);

/** ConceptNet 5's own assertions, of which the English ones are read. */
const assertions: Format = {
  fits: ([first]) => first.startsWith('/a/['),
  read: ({ source, into }) =>
    eachLine(source, (line, refuse) => {
      const [, relation, ...ends] = tabbed(line);
      if (ends.length < 2) refuse('an assertion, its relation, its start and its end, parted by tabs');
      const [head, tail] = ends.map((end) => /^\/c\/en\/([^/]+)/.exec(end)?.[1].replaceAll('_', ' ') ?? '');
      addTriple(into, relation.replace('/r/', ''), head, tail);
    }),
};

/** The release has head, relation and tail. Its evaluation files have "head @@ relation", then tails parted by |. */
function atomicRow(line: string): { event: string; relation: string; tails: string[] } | undefined {
  const cells = tabbed(line);
  if (cells.length === 3) return { event: cells[0], relation: cells[1], tails: [cells[2]] };
  const [event, relation] = cells[0].split(' @@ ');
  return relation ? { event, relation, tails: cells[1]?.split('|') ?? [] } : undefined;
}

const atomic2020: Format = {
  fits: (head) =>
    head.some((line) => /^[xo](Intent|React|Need|Want|Effect|Attr)$/.test(atomicRow(line)?.relation ?? '')),
  read: ({ source, into }) =>
    eachLine(source, (line, refuse) => {
      const { event, relation, tails } = atomicRow(line) ?? refuse('a head, a relation and a tail');
      into.add(ATOMIC, {
        event,
        intents: relation === 'xIntent' ? tails : [],
        reactions: relation === 'xReact' ? tails : [],
      });
    }),
};

const STORIES = 'StoryCommonsense';
const MASLOW = ['physiological', 'stability', 'love', 'esteem', 'spiritual growth'];
const PLUTCHIK = ['joy', 'trust', 'fear', 'surprise', 'sadness', 'disgust', 'anger', 'anticipation'];
const STORY_COLUMNS = ['behavior', 'motive', 'emotion_result'];

/** The HAIL edition's tables, whose cells are never quoted and whose categories count from 1. */
const storyTable: Format = {
  fits: ([first]) => STORY_COLUMNS.every((name) => tabbed(first).includes(name)),
  async read({ source, into }) {
    let places: number[] | undefined;
    await eachLine(source, (line, refuse) => {
      const cells = tabbed(line);
      if (cells.includes('emotion_result')) return void (places = STORY_COLUMNS.map((name) => cells.indexOf(name)));
      const [event, motive, emotion] = (places as number[]).map((place) => cells[place]);
      const [intent, reaction] = [MASLOW[Number(motive) - 1], PLUTCHIK[Number(emotion) - 1]];
      if (!intent || !reaction) refuse('a motive from 1 to 5 and an emotion from 1 to 8');
      into.add(STORIES, { event, intents: [intent], reactions: [reaction] });
    });
  },
};

/** The HAIL edition's pairs of files: labels in NAME.source, and sentences in NAME.target. */
const storyLines: Format = {
  fits: ([first]) => first.trim().startsWith('<mot> The motive of'),
  read: ({ source, into, beside }) =>
    eachAlignedLine(
      [source, beside(`${fileNameOf(source.path).replace(/\.source$/i, '')}.target`)],
      ([labels, event], refuse) => {
        const [, intent, reaction] =
          /.* is (.+?) \. <\/mot>.* could be (.+?) \. <\/emo>/.exec(labels) ?? refuse('a motive and an emotion');
        into.add(STORIES, { event, intents: [intent], reactions: [reaction] });
      },
    ),
};

export const corpora = [conceptNet, assertions, atomic2020, storyTable, storyLines];
