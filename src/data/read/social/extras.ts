// What goes with a stream of events: paraphrases to pre-train on, and the cases of the downstream tests.
import { chunks } from '../../../core/arrays';
import { tidy } from '../../social/collection';
import { fileNameOf, folderOf } from '../sources';
import { looksLikeTime } from '../times';
import { eachAlignedLine, eachLine, headless, jsonIn, most, tabbed, type Format } from './format';

/** Some fields of a line of JSON, if all of them are text. */
function textFields(line: string, names: string[]): string[] | undefined {
  const record = jsonIn(line);
  const values = names.map((name) => record?.[name]);
  return values.every((value) => typeof value === 'string') ? values.map(tidy) : undefined;
}

const pairLines: Format = {
  fits: ([first]) => textFields(first, ['src', 'trg']) !== undefined,
  read: ({ source, into }) =>
    eachLine(source, (line, refuse) => {
      const [one, other] = textFields(line, ['src', 'trg']) ?? refuse('JSON with src and trg');
      into.pairs.push([one, other]);
    }),
};

/** A row with a cell that could be a time is more likely a graph's. */
const hardSimilarity = headless(
  12,
  (cells) => cells.length === 12 && !cells.some(looksLikeTime),
  (cells, into, refuse) => {
    if (cells.length !== 12) refuse('four events of three fields each');
    into.tests.similarity.push(chunks(cells, 3).map((event) => tidy(event.join(' '))));
  },
);

const votesIn = (line: string): number => Number(/^\((\d), ?6\)$/.exec(tabbed(line)[2] ?? '')?.[1]);

/** Two tweets, and how many of six people called them paraphrases. Three is no verdict. */
const twitterVotes: Format = {
  fits: (head) => most(head, (line) => votesIn(line) >= 0),
  read: ({ source, into }) =>
    eachLine(source, (line, refuse) => {
      const [[one, other], votes] = [tabbed(line), votesIn(line)];
      const cases = /train/i.test(fileNameOf(source.path)) ? into.tests.paraphrasesTrain : into.tests.paraphrasesTest;
      if (Number.isNaN(votes)) refuse('two sentences and their votes, such as (4,6)');
      if (votes === 3) into.skipped++;
      else cases.push({ texts: [one, other], same: votes > 3 });
    }),
};

const twitterLines: Format = {
  fits: (_, { path }) => fileNameOf(path) === 'a.toks',
  read: ({ source, into, beside }) =>
    eachAlignedLine([source, beside('b.toks'), beside('sim.txt')], ([one, other, label], refuse) => {
      const cases = /(^|\/)test\/$/i.test(folderOf(source.path))
        ? into.tests.paraphrasesTest
        : into.tests.paraphrasesTrain;
      if (label !== '0' && label !== '1') refuse('a label of 0 or 1');
      cases.push({ texts: [one, other], same: label === '1' });
    }),
};

const QUESTION = ['context', 'question', 'answerA', 'answerB', 'answerC'];

const socialIqa: Format = {
  fits: ([first]) => textFields(first, QUESTION) !== undefined,
  read({ source, into, beside }) {
    const stem = fileNameOf(source.path).replace(/\.jsonl?$/i, '');
    const cases = /train/i.test(stem) ? into.tests.socialIqaTrain : into.tests.socialIqaTest;
    return eachAlignedLine([source, beside(`${stem}-labels.lst`)], ([line, label], refuse) => {
      const [context, question, ...answers] = textFields(line, QUESTION) ?? refuse(`JSON with ${QUESTION.join(', ')}`);
      if (!/^[123]$/.test(label)) refuse('a label of 1, 2 or 3');
      cases.push({ context, question, answers, right: Number(label) - 1 });
    });
  },
};

export const extras = [pairLines, hardSimilarity, twitterVotes, twitterLines, socialIqa];
