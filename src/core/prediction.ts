// What a trained model is asked, and what it answers. docs/forecasting.md says what each lab takes.

/** The weights, and a classifier's masks or prototypes if a method gave it those. */
export interface TrainedModel {
  weights: Float32Array;
  masks?: Float32Array[];
  prototypes?: Float32Array;
}

export interface Query {
  /** Of a graph: a relation, and either its subject or its object. */
  subject?: string;
  relation?: string;
  object?: string;
  /** A date or a step. Without it, the first moment after the data. */
  time?: string | number;
  /** A social event, or a text to classify. */
  text?: string;
  /** A row of numbers to classify, by column. */
  values?: Record<string, number>;
  /** A picture's values from 0 to 1, in the shape of the data's. */
  pixels?: Float32Array;
  /** The name or the number of the task, for a classifier that must be told it. */
  task?: string | number;
  /** The file and line that it came from, for messages. */
  where?: string;
}

export interface PastEvent {
  subject: string;
  relation: string;
  object: string;
  time: string;
}

/** It has one of the first five fields. */
export interface Answer {
  object?: string;
  subject?: string;
  intent?: string;
  reaction?: string;
  class?: string;
  probability?: number;
  /** In place of a probability, from a classifier that answers by the nearest mean. */
  similarity?: number;
  /** The latest events between a graph's answer and the entity that was asked about. */
  evidence?: PastEvent[];
}

const ANSWER_KINDS = ['object', 'subject', 'intent', 'reaction', 'class'] as const;

export const kindOf = (answer: Answer): (typeof ANSWER_KINDS)[number] =>
  ANSWER_KINDS.find((kind) => kind in answer) as (typeof ANSWER_KINDS)[number];

export interface Prediction {
  /** The query as it was understood, in words. */
  asked: string;
  /** The best first. */
  answers: Answer[];
  notices: string[];
}

/** What an update did to a run's score on one task. */
export interface Change {
  run: string;
  metric: string;
  task: string;
  /** Whether it is the task that the update brought. */
  isNew: boolean;
  /** A model that must be told the task has no score on one that it has not met. */
  before?: number;
  after: number;
}

export interface Predictor<Problem> {
  /** Those of a `Query` that it reads. */
  fields: string[];
  /** What to give it, in a sentence. */
  advice: string;
  predict(problem: Problem, model: TrainedModel, query: Query, top: number): Promise<Prediction>;
}
