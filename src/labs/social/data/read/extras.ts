// What goes with a stream of events: paraphrases to pre-train on, and the cases of the downstream tests.
import { chunks } from '../../../../core/arrays';
import { fileNameOf, folderOf } from '../../../../io/sources';
import { looksLikeTime } from '../../../../io/times';
import { wholeNumberOf } from '../../../../io/vocabulary';
import { tidy } from '../collection';
import { eachAlignedLine, headless, jsonIn, most, KEEPS_QUOTES, type Format } from './format';
import { headed } from './table';

/** Some fields of a line of JSON, if all of them are text. */
function textFields(line: string, names: string[]): string[] | undefined {
  const record = jsonIn(line);
  const values = names.map((name) => record?.[name]);
  return values.every((value) => typeof value === 'string') ? values.map(tidy) : undefined;
}

const quora = headed(['question1', 'question2', 'isduplicate'], ([one, other, label], { into }) => {
  if (one && other && Number(label) === 1) into.pairs.push([one, other]);
  else into.skip('a pair that is no paraphrase');
});

/** Every pair in it is a paraphrase. */
const pairs = headed(['src', 'trg'], ([one, other], { into }) => {
  if (one && other) into.pairs.push([tidy(one), tidy(other)]);
  else into.skip('a pair with one sentence');
});

const mrpc = headed(
  ['quality', '1string', '2string'],
  ([label, one, other], { into }, refuse) => {
    if (![0, 1].includes(wholeNumberOf(label) ?? NaN) || !one || !other) refuse('a label of 0 or 1 and two sentences');
    if (wholeNumberOf(label) === 1) into.pairs.push([tidy(one), tidy(other)]);
    else into.skip('a pair that is no paraphrase');
  },
  KEEPS_QUOTES,
);

/** A row with a cell that could be a time is more likely a graph's. */
const hardSimilarity = headless(
  12,
  (cells) => cells.length === 12 && !cells.some(looksLikeTime),
  (cells, { source, into }, refuse) => {
    if (cells.length !== 12) refuse('four events of three fields each');
    const events = chunks(cells, 3).map((event) => tidy(event.join(' ')));
    into.tests.similarity.push(events);
    if (/extend/i.test(fileNameOf(source.path))) (into.tests.extension ??= []).push(events);
  },
);

const WEBER_LINE = /^1 (\S+ \S+ \S+) (\S+ \S+ \S+) ([12])$/;

/** The first edition of hard.txt, with a pair a line: 2 is similar, and 1 is not. Two lines make a case. */
const hardSimilarityPairs: Format = {
  fits: ({ head }) => most(head, (line) => WEBER_LINE.test(tidy(line)) && !looksLikeTime(tidy(line).split(' ')[3])),
  yieldsTo: (other) => other === hardSimilarity,
  async read({ source, into }) {
    const waiting: string[][] = [];
    await eachAlignedLine(into, [source], ([line], refuse) => {
      const [, ...pair] = WEBER_LINE.exec(tidy(line)) ?? refuse('1, two events of three words each, and 1 or 2');
      if (waiting.push(pair) < 2) return;
      const [similar, other] = waiting.splice(0).sort((a, b) => Number(b[2]) - Number(a[2]));
      if (similar[2] === other[2]) into.skip('a case whose two pairs have one label');
      else into.tests.similarity.push([...similar.slice(0, 2), ...other.slice(0, 2)]);
    });
    if (waiting.length > 0) into.skip('a pair with no partner');
  },
};

/** Two events, and how alike people found them, from 1 to 7. */
const transitive = headless(
  7,
  (cells) => cells.length === 7 && /^[1-7]\.\d+$/.test(cells[6]) && !cells.slice(0, 6).some(looksLikeTime),
  (cells, { into }, refuse) => {
    if (cells.length !== 7 || Number.isNaN(Number(cells[6]))) refuse('two events of three fields each, and a rating');
    const [one, other] = chunks(cells, 3).map((event) => tidy(event.join(' ')));
    (into.tests.ratings ??= []).push({ texts: [one, other], rating: Number(cells[6]) });
  },
);

const votesIn = (cells: string[]): number => Number(/^\((\d), ?6\)$/.exec(cells[2]?.normalize('NFKC'))?.[1]);

/** Two tweets, and how many of six people called them paraphrases. Three is no verdict. */
const twitterVotes = headless(
  3,
  (cells) => votesIn(cells) >= 0,
  (cells, { source, into }, refuse) => {
    const votes = votesIn(cells);
    const cases = /train/i.test(fileNameOf(source.path)) ? into.tests.paraphrasesTrain : into.tests.paraphrasesTest;
    if (Number.isNaN(votes)) refuse('two sentences and their votes, such as (4,6)');
    if (votes === 3) into.skip('votes that are tied');
    else cases.push({ texts: [cells[0], cells[1]], same: votes > 3 });
  },
  KEEPS_QUOTES,
);

const twitterLines: Format = {
  fits: ({ source: { path } }) => fileNameOf(path) === 'a.toks',
  read: ({ source, into, beside }) =>
    eachAlignedLine(into, [source, beside('b.toks'), beside('sim.txt')], ([one, other, label], refuse) => {
      const cases = into.tests[/(^|\/)test\/$/i.test(folderOf(source.path)) ? 'paraphrasesTest' : 'paraphrasesTrain'];
      if (label !== '0' && label !== '1') refuse('a label of 0 or 1');
      cases.push({ texts: [one, other], same: label === '1' });
    }),
};

const QUESTION = ['context', 'question', 'answerA', 'answerB', 'answerC'];

const socialIqa: Format = {
  // Known by its keys alone, so that a damaged file is refused as what it is.
  fits: ({ head }) => QUESTION.every((key) => head.some((line) => line.includes(`"${key}"`))),
  read({ source, into, beside }) {
    const stem = fileNameOf(source.path).replace(/\.jsonl?$/i, '');
    const cases = /train/i.test(stem) ? into.tests.socialIqaTrain : into.tests.socialIqaTest;
    return eachAlignedLine(into, [source, beside(`${stem}-labels.lst`)], ([line, label], refuse) => {
      const [context, question, ...answers] = textFields(line, QUESTION) ?? refuse(`JSON with ${QUESTION.join(', ')}`);
      if (!/^[123]$/.test(label)) refuse('a label of 1, 2 or 3');
      cases.push({ context, question, answers, right: Number(label) - 1 });
    });
  },
};

const paraphrases = [quora, pairs, mrpc];
const tests = [hardSimilarity, hardSimilarityPairs, transitive, twitterVotes, twitterLines, socialIqa];
export const extras = [...paraphrases, ...tests];
