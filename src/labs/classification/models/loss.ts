import * as tf from '@tensorflow/tfjs';
import { flatten } from '../../../clustering/vectors';
import { constant, upload } from '../../../compute/kernel';
import { unflatten } from '../../../compute/kernels/blocks';
import { crossEntropy, sampleLabels } from '../../../compute/kernels/softmax';
import type { Named } from '../../../compute/parameters';
import { concatIds, ensure, type Ids } from '../../../core/arrays';
import type { Variation } from '../../../core/classifier';
import type { Flat, Term } from '../../../core/learner';
import type { Random } from '../../../core/random';
import type { Vectors } from '../data/vectors';
import type { Perceptron } from './perceptron';

export interface Examples {
  vectors: Vectors;
  taskOf(id: number): number;
  outputOf(id: number): number;
  /** Before an update, a model that is told the task has no head for that one. */
  hasHead?(task: number): boolean;
}

interface Network {
  model: Perceptron;
  examples: Examples;
  masks: Variation['masks'];
}

/** A term, with the task that each of its examples is answered as. */
type Placed = Term & { tasks: Int32Array };

/** Each term's features. The dataset's examples all go through in one batch, and those that terms share go once. */
function featuresOf(
  named: Named,
  terms: Placed[],
  { model, examples: { vectors }, masks }: Network,
): Map<Placed, tf.Tensor> {
  const through = (values: tf.Tensor, tasks: Int32Array): tf.Tensor =>
    model.activities(named, { values, tasks }, masks)[model.hiddenUnits.length];
  // With masks, the same examples have other features as another task's.
  const keyOf = (term: Placed): Ids | Placed => (masks ? term : term.ids);
  const distinct = [
    ...new Map(terms.filter(({ generated }) => !generated).map((term) => [keyOf(term), term])).values(),
  ];
  const ids = concatIds(distinct.map((term) => term.ids));
  const tasks = new Int32Array(concatIds(distinct.map((term) => new Uint32Array(term.tasks))));
  const all = ids.length > 0 && through(upload(vectors.briefly(ids), [ids.length, vectors.width]), tasks);
  const shapes = Object.fromEntries(distinct.map((term, i) => [i, [term.ids.length, model.hiddenUnits[0]]]));
  const pieces = !all ? [] : distinct.length > 1 ? Object.values(unflatten(all, shapes)) : [all];
  const own = (term: Placed): tf.Tensor =>
    term.generated
      ? through(term.generated.values, term.tasks)
      : pieces[distinct.findIndex((other) => keyOf(other) === keyOf(term))];
  return new Map(terms.map((term) => [term, own(term)]));
}

export function lossOf(weights: Flat, terms: Term[], network: Network, random: Random): tf.Tensor {
  const { model, examples } = network;
  const isMoved = ({ head }: Term): boolean => model.heads > 1 && head !== undefined;
  const placed = terms.map((term): Placed => {
    const own = term.generated?.tasks ?? new Int32Array(term.ids.map(examples.taskOf));
    return { ...term, tasks: isMoved(term) ? own.map(() => term.head as number) : own };
  });
  const passes = new Map<Flat | undefined, { named: Named; features: Map<Placed, tf.Tensor> }>();
  /** A term's outputs under the weights that are trained, or under its teacher's. */
  function outputsOf(term: Placed, teacher?: Flat): tf.Tensor {
    const { named, features } = ensure(passes, teacher, () => {
      const own = model.named(teacher ? constant(teacher) : weights);
      return {
        named: own,
        features: featuresOf(
          own,
          placed.filter((each) => !teacher || each.teacher === teacher),
          network,
        ),
      };
    });
    const found = features.get(term) as tf.Tensor;
    return term.onFeatures ? found : model.logits(named, found, term.tasks);
  }

  const losses = placed.map((term) => {
    const { ids, weight, target, teacher, teacherLogits, generated, tasks, onLogits, onFeatures } = term;
    const [outputs, scale] = [outputsOf(term), weight / tasks.length];
    const earlier = teacherLogits ? upload(flatten(teacherLogits), outputs.shape) : teacher && outputsOf(term, teacher);
    if (onFeatures) return onFeatures({ features: outputs, teacher: earlier, scale });
    // At another task's head an example has no label, and the first output stands in.
    const truth = (): tf.Tensor =>
      generated?.labels ?? upload(new Int32Array(ids.map((id) => (isMoved(term) ? 0 : examples.outputOf(id)))));
    const labels =
      target === 'sampled'
        ? sampleLabels(
            outputs,
            Float32Array.from(tasks, () => random.float()),
          )
        : truth();
    return (
      onLogits?.({ logits: outputs, labels, examples: ids, teacher: earlier, scale }) ??
      crossEntropy(outputs, labels, scale)
    );
  });
  return losses.reduce((total, loss) => tf.add(total, loss));
}
