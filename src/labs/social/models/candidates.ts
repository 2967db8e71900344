// The candidate answers for an event: in training, and in the four-way test.
import { ensure, type Ids } from '../../../core/arrays';
import { Random } from '../../../core/random';
import type { Corpus } from '../data/corpus';
import { SIDES, type Side } from '../data/dataset';
import { neighbourFinder } from './neighbours';

/** Row i's true text is column i. */
export interface CandidateSet {
  ids: number[];
  events: string[];
  candidates: string[];
  /** [events, candidates]: what is added to the cosines. It is 0, but for a row's own look-alikes and its other true texts. */
  mask: Float32Array;
}

export interface Candidates {
  /** For those of the examples that have this side: a true text each, then a random one each, then the mined ones. */
  candidateSet(ids: Ids, side: Side, random: Random): CandidateSet;
  /** A true answer and three distinct false ones, if the example's domain has that many. */
  question(id: number, side: Side): string[] | undefined;
}

const MASKED = -1e9;
/** A positive must be nearer than a look-alike by this much more than it must be nearer than other texts. */
const MARGIN = 0.15;
const FALSE_ANSWERS = 3;
/** A semi-hard negative is any of this many nearest, and not always the hardest. */
const NEAREST = 10;
const TRIES = 10;

export function candidatesFor({ examples, pools }: Corpus, mined: number, seed: number): Candidates {
  // An answer is in its pool once for each event that has it, so draws go by frequency.
  const answers = pools.map((ids) =>
    Object.fromEntries(SIDES.map((side) => [side, [...ids].flatMap((id) => examples[id][side])])),
  );
  const distinct = new Map<string[], Set<string>>();
  const neighboursOf = neighbourFinder(examples, pools);
  const questions = new Map<string, string[] | undefined>();

  /** In turn: (a) from an event that is near in words but of another category; (b) from one that differs only on the other side. */
  function mine(id: number, side: Side, turn: number, random: Random): string | undefined {
    const example = examples[id];
    if (side === 'paraphrases' && example.lookAlikes?.[turn]) return example.lookAlikes[turn];
    const [own, other] = side === 'intents' ? (['motive', 'emotion'] as const) : (['emotion', 'motive'] as const);
    if (side === 'paraphrases' || turn % 2 === 0) {
      const near = neighboursOf(id).filter(
        (negative) => side === 'paraphrases' || (negative[own] !== example[own] && negative[side].length > 0),
      );
      const negative = near.length > 0 ? random.pick(near.slice(0, NEAREST)) : undefined;
      return negative && (side === 'paraphrases' ? negative.text : random.pick(negative[side]));
    }
    for (let tries = 0; tries < TRIES; tries++) {
      const negative = examples[random.pick(pools[example.pool])];
      if (negative[own] === example[own] && negative[other] !== example[other] && negative[side].length > 0)
        return random.pick(negative[side]);
    }
    return undefined;
  }

  function ask(id: number, side: Side): string[] | undefined {
    const [truths, pool] = [examples[id][side], answers[examples[id].pool][side]];
    const known = ensure(distinct, pool, () => new Set(pool));
    if (truths.length === 0 || known.size - truths.filter((text) => known.has(text)).length < FALSE_ANSWERS)
      return undefined;
    const random = new Random(seed, 'question', side, id);
    const choices = [random.pick(truths)];
    while (choices.length <= FALSE_ANSWERS) {
      const other = random.pick(pool);
      if (!truths.includes(other) && !choices.includes(other)) choices.push(other);
    }
    return choices;
  }

  return {
    question: (id, side) => ensure(questions, `${side} ${id}`, () => ask(id, side)),
    candidateSet(ids, side, random) {
      const rows = [...ids].filter((id) => examples[id][side].length > 0);
      const candidates = [
        ...rows.map((id) => random.pick(examples[id][side])),
        ...rows.map((id) => random.pick(answers[examples[id].pool][side])),
        ...rows.flatMap((id) => Array.from({ length: mined }, (_, turn) => mine(id, side, turn, random) ?? []).flat()),
      ];
      const columnsOf = new Map<string, number[]>();
      candidates.forEach((text, column) => ensure(columnsOf, text, () => []).push(column));
      const mask = new Float32Array(rows.length * candidates.length);
      rows.forEach((id, row) => {
        const mark = (texts: string[], value: number): void => {
          for (const column of texts.flatMap((text) => columnsOf.get(text) ?? []))
            if (column !== row) mask[row * candidates.length + column] = value;
        };
        if (side === 'paraphrases') mark(examples[id].lookAlikes ?? [], MARGIN);
        mark([...examples[id][side], examples[id].text], MASKED);
      });
      return { ids: rows, events: rows.map((id) => examples[id].text), candidates, mask };
    },
  };
}
