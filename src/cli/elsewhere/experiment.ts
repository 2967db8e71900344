// The experiment of a method that was run elsewhere.
import { InputError } from '../../core/errors';
import { amend, withoutUnusedPlugins, withPlugins, type Experiment } from '../../experiment/experiment';
import { labOf } from '../../experiment/labs';
import type { Plugin } from '../../experiment/plugins/plugin';
import { expand, streamKey } from '../../experiment/runs';
import type { Split } from './split';

function pluginFor(name: string): Plugin {
  const summary = 'Was run elsewhere, and only scored here.';
  // A method must have a kind. This one is never joined to another, so any will do.
  const method = { name, title: name, summary, kind: 'penalty', citation: '', settings: {} } as const;
  return { name, source: '', methods: [method], models: [] };
}

/** It is the same for splits that differ only in their seed. */
function keyOf({ experiment, version }: Split): string {
  const [spec] = expand(experiment);
  return [version, streamKey({ ...spec, seed: 0 }), labOf(spec).scoringKey?.(spec.settings)].join();
}

/**
 * It has a run for each split, in order. It keeps the model and training settings of the splits' folder, which those
 * runs do not read.
 */
export function outsideExperiment(name: string, splits: Split[]): Experiment {
  const [first] = splits;
  const other = splits.find((split) => keyOf(split) !== keyOf(first));
  if (other)
    throw new InputError(
      `${other.path} differs from ${first.path} in its data, tasks, scoring or version, and not just its seed. Score each into its own --out.`,
    );
  const seeds = splits.map(({ experiment }) => experiment.seeds[0]);
  const twice = seeds.find((seed, place) => seeds.indexOf(seed) < place);
  if (twice !== undefined) throw new InputError(`Two of the splits have seed ${twice}. Give each seed once.`);

  const base = withoutUnusedPlugins({ ...first.experiment, strategies: [], study: undefined });
  return amend(withPlugins(base, [pluginFor(name), ...(base.plugins ?? [])]), { strategies: [name], seeds });
}
