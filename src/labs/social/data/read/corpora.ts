// The public corpora that are not plain tables: ConceptNet, ATOMIC 2020 and StoryCommonsense.
import { bareHeading } from '../../../../io/headings';
import { fileNameOf } from '../../../../io/sources';
import { looksLikeTime } from '../../../../io/times';
import type { Collection, Statement } from '../collection';
import { eachAlignedLine, headless, KEEPS_QUOTES, type Format } from './format';
import { ATOMIC, headed } from './table';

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
  const statement = statements.get(bareHeading(relation));
  if (statement) into.add('ConceptNet', statement, TEMPLATES);
  else into.skip('a relation that gives no intent, reaction or paraphrase');
}

/** Relation, head, tail, and perhaps a weight, which is 0 for a false triple. */
const conceptNet = headless(
  3,
  (cells) => CONCEPTNET_RELATIONS.has(bareHeading(cells[0])),
  ([relation, head = '', tail = '', weight = '1', ...rest], { into }, refuse) => {
    if (rest.length > 0 || Number.isNaN(Number(weight))) refuse('a relation, a head, a tail and perhaps a weight');
    if (Number(weight) === 0) into.skip('a triple that is marked false');
    else addTriple(into, relation, head, tail);
  },
);

/** ConceptNet 5's own assertions, of which the English ones are read. */
const assertions = headless(
  4,
  ([assertion]) => /^\/a\/\[/i.test(assertion),
  ([, relation, ...ends], { into }, refuse) => {
    if (ends.length < 2) refuse('an assertion, its relation, its start and its end');
    const [head, tail] = ends.map((end) => /^\/c\/en\/([^/]+)/.exec(end)?.[1].replaceAll('_', ' ') ?? '');
    addTriple(into, relation.replace('/r/', ''), head, tail);
  },
  KEEPS_QUOTES,
);

const ATOMIC_RELATION =
  /^([xo](Intent|React|Need|Want|Effect|Attr|Reason)|is(After|Before|FilledBy)|HinderedBy|ObjectUse)$/;

/** The release has head, relation and tail. Its evaluation files have "head @@ relation", then tails parted by |. */
function atomicRow([first, second = '', third = '']: string[]): { event: string; relation: string; tails: string[] } {
  const [event, relation] = first.split(' @@ ');
  return relation ? { event, relation, tails: second.split('|') } : { event, relation: second, tails: [third] };
}

const atomic2020 = headless(
  2,
  (cells) => ATOMIC_RELATION.test(atomicRow(cells).relation) && !cells.slice(3).some(looksLikeTime),
  (cells, { into }, refuse) => {
    const { event, relation, tails } = atomicRow(cells);
    if (!/^\w+$/.test(relation)) refuse('a head, a relation and a tail');
    into.add(ATOMIC, {
      event,
      intents: relation === 'xIntent' ? tails : [],
      reactions: relation === 'xReact' ? tails : [],
    });
  },
  KEEPS_QUOTES,
);

const STORIES = 'StoryCommonsense';
const MASLOW = ['physiological', 'stability', 'love', 'esteem', 'spiritual growth'];
const PLUTCHIK = ['joy', 'trust', 'fear', 'surprise', 'sadness', 'disgust', 'anger', 'anticipation'];

/** The HAIL edition's tables, whose categories count from 1. */
const storyTable = headed(
  ['behavior', 'motive', 'emotionresult'],
  ([event, motive, emotion], { into }, refuse) => {
    const [intent, reaction] = [MASLOW[Number(motive) - 1], PLUTCHIK[Number(emotion) - 1]];
    if (!intent || !reaction) refuse('a motive from 1 to 5 and an emotion from 1 to 8');
    into.add(STORIES, { event, intents: [intent], reactions: [reaction] });
  },
  KEEPS_QUOTES,
);

/** The HAIL edition's pairs of files: labels in NAME.source, and sentences in NAME.target. */
const storyLines: Format = {
  fits: ({ head: [first] }) => first.trim().startsWith('<mot> The motive of'),
  read: ({ source, into, beside }) =>
    eachAlignedLine(
      into,
      [source, beside(`${fileNameOf(source.path).replace(/\.source$/i, '')}.target`)],
      ([labels, event], refuse) => {
        const [, intent, reaction] =
          /.* is (.+?) \. <\/mot>.* could be (.+?) \. <\/emo>/.exec(labels) ?? refuse('a motive and an emotion');
        into.add(STORIES, { event, intents: [intent], reactions: [reaction] });
      },
    ),
};

export const corpora = [conceptNet, assertions, atomic2020, storyTable, storyLines];
