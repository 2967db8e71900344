import type { Vector } from '../../../../clustering/vectors';
import type { DownstreamScore } from '../../../../core/learner';
import type { Random } from '../../../../core/random';
import type { Work } from '../../../../core/work';
import type { View } from '../network';

export interface TestedModel {
  trained(view: View, texts: string[]): Work<Vector[]>;
  /** Its encoder as it was before any training: a vector for each text, or its [CLS] state where it has one. */
  plain(readout: 'mean' | 'first', texts: string[]): Work<Vector[]>;
  random(): Random;
}

/** One of a test's scores, by its name in downstream.csv. */
export type Result = Record<DownstreamScore['model'], number> & { part: string; cases: number };
