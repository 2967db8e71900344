import { finish } from '../../core/work';
import type { Lab } from '../../experiment/lab';
import { exampleRows, withVectors } from '../../results/tables';
import type { SocialDataset } from './data/dataset';
import type { SocialProblem } from './problem';

export const socialExports: Lab<SocialDataset, SocialProblem>['exports'] = {
  splits: ({ stream: { tasks, examples } }) => ({
    fields: ['id', 'task', 'part', 'domain', 'event', 'intent', 'reaction'],
    rows: exampleRows(tasks, (id, { domain }) => {
      const { text, intents, reactions } = examples[id];
      return [domain, text, JSON.stringify(intents), JSON.stringify(reactions)];
    }),
  }),

  /** Each event's h_C. */
  async embeddings({ stream: { tasks, examples }, learner }, weights) {
    const rows = exampleRows(tasks, (id, { domain }) => [domain, examples[id].text]);
    const texts = rows.map((row) => row.at(-1) as string);
    const vectors = await finish(learner.vectors(weights, 'combined', texts));
    return withVectors({ fields: ['id', 'task', 'part', 'domain', 'event'], rows }, (row) => vectors[row]);
  },

  modelMetadata: ({ learner }) => ({ ...learner.encoder.vocabulary }),
};
