// A model's answers, as text.
import { kindOf, type PastEvent, type Prediction, type Query } from '../core/prediction';
import { toCsv } from '../io/to-csv';

export const eventInWords = ({ subject, relation, object, time }: PastEvent): string =>
  `${time}: ${subject} · ${relation} · ${object}`;

export function answersCsv(queries: Query[], predictions: Prediction[]): string {
  const rows = predictions.flatMap(({ asked, answers }, i) =>
    answers.map((answer, place) => {
      const [kind, { probability, similarity, evidence = [] }] = [kindOf(answer), answer];
      const rank = place + 1 - answers.findIndex((other) => kind in other);
      const past = evidence.map(eventInWords).join('; ');
      return [i + 1, queries[i].where, asked, kind, rank, answer[kind], probability, similarity, past];
    }),
  );
  return toCsv('query source asked kind rank answer probability similarity evidence'.split(' '), rows);
}
