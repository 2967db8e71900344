import { linear, type PlainMatrix } from '../linear/plain';

function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** Each sequence is a list of inputs, already multiplied by the input weights: [reset : update : candidate]. */
export function gru(sequences: PlainMatrix[], weight: PlainMatrix, bias: number[]): PlainMatrix {
  const d = weight[0].length;
  const advance = (state: number[], input: number[]): number[] => {
    const [hidden] = linear([state], weight, bias);
    return state.map((previous, j) => {
      const reset = sigmoid(input[j] + hidden[j]);
      const update = sigmoid(input[d + j] + hidden[d + j]);
      const candidate = Math.tanh(input[2 * d + j] + reset * hidden[2 * d + j]);
      return (1 - update) * candidate + update * previous;
    });
  };
  return sequences.map((inputs) => inputs.reduce(advance, Array<number>(d).fill(0)));
}
