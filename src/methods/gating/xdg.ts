// Context-dependent gating:  h ← m_t ⊙ h  in every hidden layer, when task t is learned or asked about
// The mask m_t is 0 for a random share of each layer's units, and 1 for the rest. It is drawn once.

import { range, sum } from '../../core/arrays';
import type { Random } from '../../core/random';
import type { Settings } from '../../core/settings';
import { classifierOf, defineMethod } from '../../training/method';

const settings = {
  gated: {
    label: 'Share gated',
    help: 'The share of the hidden units that XdG turns off for each task.',
    default: 0.8,
    min: 0,
    max: 1,
    stops: Array.from({ length: 20 }, (_, i) => i / 20),
    sweep: [0.2, 0.4, 0.6, 0.8, 0.9],
  },
} satisfies Settings;

/** A layer keeps one unit at least. */
function drawMask(layers: number[], share: number, random: Random): Float32Array {
  const mask = new Float32Array(sum(layers)).fill(1);
  layers.forEach((units, layer) => {
    const off = random.sample(range(units), Math.min(units - 1, Math.round(share * units)));
    for (const unit of off) mask[sum(layers.slice(0, layer)) + unit] = 0;
  });
  return mask;
}

export default defineMethod<typeof settings, Float32Array[]>({
  name: 'xdg',
  title: 'Context-dependent gating',
  kind: 'gating',
  summary: 'XdG: each task uses its own random few of the hidden units, so tasks seldom change the same weights.',
  citation:
    'Masse, Grant and Freedman (2018), "Alleviating catastrophic forgetting using context-dependent gating and synaptic stabilization"',
  needs: 'tasks',
  settings,
  beforeTask({ learner, kept, settings: { gated }, random }) {
    const { heads, hiddenUnits } = classifierOf(learner);
    // An update adds a head.
    return Array.from(
      { length: heads },
      (_, task) => kept?.[task] ?? drawMask(hiddenUnits, gated, random(`mask ${task}`)),
    );
  },
  consolidate: ({ kept = [] }) => kept,
  vary: ({ kept }) => ({ masks: kept }),
});
