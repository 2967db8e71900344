// What a trained model takes to be the intent of an event, and the reaction to it.
import { InputError, quoted } from '../../core/errors';
import type { Predictor } from '../../core/prediction';
import { listed } from '../../io/file-names';
import { wordsOf } from './data/words';
import { likeliestAnswers } from './meanings';
import type { SocialProblem } from './problem';

const ADVICE = 'Give the text of an event, such as "PersonX bakes a cake".';

export const socialPredictor: Predictor<SocialProblem> = {
  fields: ['text'],
  advice: ADVICE,
  async predict(problem, model, { text = '' }, top) {
    if (!text.trim()) throw new InputError(ADVICE);
    const unknown = problem.learner.encoder.unknownWords?.(text);
    if (unknown?.length === wordsOf(text).length) throw new InputError(`The model knows no word of ${quoted(text)}.`);
    const [intents] = await likeliestAnswers(problem, model, 'intents', [text], top);
    const [reactions] = await likeliestAnswers(problem, model, 'reactions', [text], top);
    return {
      asked: text,
      answers: [
        ...intents.map(({ answer, probability }) => ({ intent: answer, probability })),
        ...reactions.map(({ answer, probability }) => ({ reaction: answer, probability })),
      ],
      notices: unknown?.length ? [`The model has not met ${listed(unknown.map(quoted))}.`] : [],
    };
  },
};
