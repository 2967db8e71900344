// Which class a trained model gives to a picture, a text or a row of numbers.
import { InputError, quoted } from '../../core/errors';
import type { Predictor, Query } from '../../core/prediction';
import { finish } from '../../core/work';
import { likeliest } from '../../experiment/predict';
import { listed } from '../../io/file-names';
import { headName, numbersInWords, scoresAt } from './probes/asking';
import type { ClassProblem } from './problem';

/** A model needs the task if it has a head for each. Otherwise the example is taken as it is given. */
function taskOf({ stream: { tasks }, answers }: ClassProblem, { task = '' }: Query): number {
  if (answers.names.length === 1) return 0;
  const names = tasks.map(({ name }) => name);
  const place = names.includes(String(task)) ? names.indexOf(String(task)) : Number(task) - 1;
  if (place in tasks) return place;
  throw new InputError(
    `With scenario=task, the model must be told the task${task === '' ? '' : `, and has no ${quoted(String(task))}`}. Give its number from 1, or its name: ${listed(names.map(quoted))}.`,
  );
}

async function inputsOf({ data: { inputs }, encode }: ClassProblem, query: Query): Promise<Float32Array> {
  const { pixels, text, values } = query;
  if (inputs.form === 'pictures') {
    if (pixels) return pixels;
    throw new InputError('The model learned from pictures, so give it a PNG or JPEG file.');
  }
  if (inputs.form === 'texts') {
    if (text?.trim()) return (await finish(encode([text.normalize().replace(/\s+/g, ' ').trim()]))).values;
    throw new InputError('The model learned from texts, so give it one.');
  }
  const lacking = inputs.columns.filter((name) => !Number.isFinite(values?.[name]));
  if (lacking.length > 0) throw new InputError(`The model needs a number for ${listed(lacking.map(quoted))}.`);
  return Float32Array.from(inputs.columns, (name) => values?.[name] as number);
}

export const classPredictor: Predictor<ClassProblem> = {
  fields: ['pixels', 'text', 'values', 'task'],
  advice: 'Give a picture, a text or a table of numbers, like those that it learned from.',
  async predict(problem, model, query, top) {
    const { vectors, scaling, answers } = problem;
    const [task, given] = [taskOf(problem, query), await inputsOf(problem, query)];
    if (given.length !== vectors.width)
      throw new InputError(`The model takes ${vectors.width} pixels, not ${given.length}.`);
    const values = scaling ? given.map((value, j) => (value - scaling.means[j]) * scaling.scales[j]) : given;
    const [all] = await scoresAt(problem, model, vectors.inTask(values, task), Int32Array.of(task));
    const scores = all.subarray(0, answers.names[task].length);
    return {
      asked: query.text ?? (query.pixels ? 'A picture' : numbersInWords(given)),
      answers: likeliest(scores, top).map(({ place, probability }) => ({
        class: headName(answers, task, place),
        ...(model.prototypes ? { similarity: scores[place] } : { probability }),
      })),
      notices: [],
    };
  },
};
