import { smallest } from '../clustering/distances';
import { sum } from '../core/arrays';
import { InputError, isInputError } from '../core/errors';
import type { Prediction, Query, TrainedModel } from '../core/prediction';
import type { Lab, Problem } from './lab';

/** Puts each query to a lab's model. An error names the file and line that its query came from. */
export async function predictAll(
  { predictor, name }: Lab,
  problem: Problem,
  model: TrainedModel,
  queries: Query[],
  top: number,
): Promise<Prediction[]> {
  if (!predictor) throw new InputError(`The models of the ${name} lab answer no queries.`);
  const predictions: Prediction[] = [];
  for (const { where, ...query } of queries) {
    const stray = Object.entries(query).find(([key, value]) => value !== undefined && !predictor.fields.includes(key));
    if (stray) throw new InputError(`A query of the ${name} lab has no ${stray[0]}. ${predictor.advice}`);
    predictions.push(
      await predictor.predict(problem, model, query, top).catch((error: unknown) => {
        throw where && isInputError(error) ? new InputError(`${where}: ${error.message}`) : error;
      }),
    );
  }
  return predictions;
}

/** The places of the `top` highest logits, the highest first, each with its share of the softmax over them all. */
export function likeliest(logits: ArrayLike<number>, top: number): { place: number; probability: number }[] {
  const costs = Float64Array.from(logits, (logit) => -logit);
  const places = smallest(costs, top);
  const weightOf = (cost: number): number => Math.exp(costs[places[0]] - cost);
  const total = sum(costs.map(weightOf));
  return places.map((place) => ({ place, probability: weightOf(costs[place]) / total }));
}
