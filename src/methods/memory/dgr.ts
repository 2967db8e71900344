// Deep generative replay, in task t:  (1/t) L(B) + (1 − 1/t) L(G)
// G is a batch that the generator makes up, with the previous model's answers as its labels. After each task, the
// generator learns that task's inputs and its own earlier samples, weighed in the same way. No example is stored.

import * as tf from '@tensorflow/tfjs';
import { device } from '../../compute/program';
import type { Inputs } from '../../core/classifier';
import type { Flat } from '../../core/learner';
import { valuesFor, type Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import { classifierOf, defineMethod, type Context } from '../../training/method';
import { optimise, type OptimiserState } from '../../training/optimiser';
import { trainingSettings } from '../../training/settings';
import { release, tidy } from '../../training/tensor-tree';
import { balanced } from '../shared/balance';
import { vae, type Vae } from '../shared/vae';

const size = { min: 1, max: 4096, whole: true };
const settings = {
  generatorSteps: {
    label: 'Generator steps',
    help: "Steps of training for generative replay's VAE, after each task.",
    default: 500,
    min: 1,
    max: 99_999,
    whole: true,
  },
  generatorWidth: { label: 'Generator width', help: 'Hidden units in each half of the VAE.', default: 256, ...size },
  generatorCode: { label: 'Generator code', help: "The length of the VAE's random code.", default: 16, ...size },
} satisfies Settings;

const ADAM = { learningRate: 0.003, clipNorm: 0, weightDecay: 0 };

type Kept = Record<'generator' | 'teacher', Flat>;
type At<Own = Kept> = Context<typeof settings, Own>;

const generatorOf = ({ learner, settings: values }: At<unknown>): Vae =>
  vae(classifierOf(learner), values.generatorWidth, values.generatorCode);

/** A model with a head for each task gets the samples at each of the first `tasks` heads in turn. */
const generate = (count: number, tasks: number, at: At): Inputs => ({
  values: generatorOf(at).sample(at.kept.generator, count, at.random('codes')),
  tasks: Int32Array.from({ length: count }, (_, i) => i % tasks),
});

async function* trainGenerator(at: At<Kept | undefined>): Work<Flat> {
  const { kept, task, batchSize, tasksBefore } = at;
  const [model, random, share] = [generatorOf(at), at.taskRandom('generator'), 1 / (tasksBefore + 1)];
  const adam = valuesFor(trainingSettings, ADAM);
  let state: { weights: Flat; optimiser: OptimiserState | null } = {
    weights: kept?.generator.clone() ?? tf.tensor1d(model.initialWeights(random)),
    optimiser: null,
  };
  try {
    for (let step = 0; step < at.settings.generatorSteps; step++) {
      yield { stage: 'Training the generator', share: step / at.settings.generatorSteps };
      const before = state;
      state = tidy(() => {
        const { values } = classifierOf(at.learner).inputsOf(random.sample(task.train, batchSize));
        const parts: [tf.Tensor, number][] = [[values, share]];
        if (kept) parts.push([model.sample(kept.generator, batchSize, random), 1 - share]);
        return optimise(before.weights, model.gradient(before.weights, parts, random).gradient, before.optimiser, adam);
      });
      release(before);
      await device().flush();
    }
    return state.weights.clone();
  } finally {
    release(state);
  }
}

export default defineMethod<typeof settings, Kept>({
  name: 'dgr',
  title: 'Generative replay',
  kind: 'memory',
  summary: 'DGR: a small VAE learns the inputs too, and what it makes up is replayed, labelled by the previous model.',
  citation: 'Shin et al. (2017), "Continual Learning with Deep Generative Replay"',
  needs: 'inputs',
  settings,
  async *consolidate(at) {
    return { generator: yield* trainGenerator(at), teacher: at.weights };
  },
  terms(terms, at) {
    const inputs = generate(terms[0].ids.length, at.tasksBefore, at);
    const labels = tf.argMax(classifierOf(at.learner).forward(at.kept.teacher, inputs).logits, 1);
    return balanced(terms, [{ ids: new Uint32Array(), generated: { ...inputs, labels }, weight: 1 }], at.tasksBefore);
  },
  samples: (count, at) => generate(count, at.tasksBefore + 1, at).values,
  cost: ({ generatorSteps }, past) => ({ extraGradients: 2.5 * Math.min(1, past), extraSteps: 4 * generatorSteps }),
});
