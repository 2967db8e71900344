import type { Tensor } from '@tensorflow/tfjs';
import type { Drop, Named, Parameter } from '../../../compute/parameters';
import type { Work } from '../../../core/work';

/** The token states of some texts, end to end: text i has the rows `[starts[i], starts[i + 1])`, and one at least. */
export interface TokenStates {
  states: Tensor;
  starts: Int32Array;
}

/** What turns texts into token states: a GRU, or a BERT that is frozen or fine-tuned. */
export interface TokenEncoder {
  width: number;
  parameters: Record<string, Parameter>;
  /** Its own `words` by row, or the name of its BERT, with the id of the word piece that each trained row changes. */
  vocabulary: { words: string[] } | { bert: string; wordPieces?: number[] };
  /** What a training step holds for each token, in floats. */
  floatsPerToken: number;
  /** Prepares texts for `states`. Returns a function that frees those that were not loaded before. */
  load?(texts: string[]): Work<() => void>;
  /** With `attributes`, text i is read as [CLS] m [SEP] text [SEP], where m is the token of that attribute. */
  states(weights: Named, texts: string[], drop: Drop, attributes?: number[]): TokenStates;
  /** The words of a text that it has no embedding for. */
  unknownWords?(text: string): string[];
  dispose?(): unknown;
}

export const WITHOUT_A_DOWNLOAD = ', or use EventGRU, which needs no download (in the command, --set encoder=gru)';
