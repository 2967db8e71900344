import type { Tensor } from '@tensorflow/tfjs';
import type { Drop, Parameter } from '../../../compute/parameters';
import type { Ids } from '../../../core/arrays';
import type { Random } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';
import type { Queries } from './queries';

/** A completion model: it scores every entity as the answer to a query. `rankingLearner` makes a Learner of it. */
export interface Scorer<Name extends string = string> {
  /** `embeddings` has a row for each entity and then for each relation, and is what events are clustered by. */
  parameters: Record<Name | 'embeddings', Parameter>;
  /** Floats in the widest of its own tensors, for each query, where that can exceed the logits. */
  floatsPerQuery?: number;
  /** Whether queries of one time share much work. A batch then has its events from a few times. */
  sharesTimes?: boolean;
  /** Queries with the same key have the same logits, which scoring then computes once. */
  keyOf?(query: number): number;
  /** Puts queries in the order that `logits` needs, if it needs one. */
  arrange?(queries: Ids): Ids;
  /** [queries, entities]. `drop` is dropout while training, and does nothing otherwise. `random` comes when a gradient will be taken. */
  logits(weights: Record<Name | 'embeddings', Tensor>, queries: Ids, drop: Drop, random?: Random): Tensor;
}

export interface Model<S extends Settings = Settings> {
  name: string;
  title: string;
  summary: string;
  settings: S;
  /** A model with nothing to learn is offered among the strategies, as a baseline, and is never trained. */
  untrained?: boolean;
  build(queries: Queries, settings: ValuesOf<S>): Scorer;
}

/** Infers the type of a model's settings from its definition. */
export function defineModel<const S extends Settings>(model: Model<S>): Model {
  return model;
}

/** Embeddings as RE-NET starts them: Glorot's uniform rule with a gain of √2. */
export function embeddingTable({ entityCount, relationCount }: Queries, dim: number): Parameter {
  const bound = (rows: number): number => Math.sqrt(12 / (rows + dim));
  return {
    shape: [entityCount + relationCount, dim],
    bound: (row) => bound(row < entityCount ? entityCount : relationCount),
  };
}
