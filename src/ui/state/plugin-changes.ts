// The actions that add a plug-in to the Lab, or take one away.
import { InputError } from '../../core/errors';
import { amend, withoutUnusedPlugins, withPlugins, type Experiment } from '../../experiment/experiment';
import { labOf } from '../../experiment/labs';
import { digestOf, namesIn, superseded, type Plugin } from '../../experiment/plugins/plugin';
import { canRunIn, isKnown } from '../../experiment/strategies';
import { inLab, showInLab, type Change } from './changes';
import { checked } from './state';

/** If a draft's one method has only been given another name, its settings keep their values under that name. */
function renamed(experiment: Experiment, earlier: string[], { methods }: Plugin): Experiment {
  const { plugins = [] } = experiment;
  const old = plugins.find((each) => each.methods.length === 1 && each.methods[0].name === earlier.join());
  if (!old || methods.length !== 1 || plugins.flatMap(namesIn).includes(methods[0].name)) return experiment;
  const [from, to] = [earlier[0], methods[0].name];
  const settings = Object.entries(experiment.settings).map(
    ([key, values]) => [key.startsWith(`${from}.`) ? to + key.slice(from.length) : key, values] as const,
  );
  return {
    ...experiment,
    settings: Object.fromEntries(settings),
    plugins: plugins.map((each) => (each === old ? { ...old, methods: [{ ...old.methods[0], name: to }] } : each)),
  };
}

/** Runs a plug-in in the Lab, in place of `earlier` or of any other version. A new method goes first, beside its `original`. */
export const runPlugin =
  (plugin: Plugin, original?: string, earlier: string[] = []): Change =>
  (state) => {
    const { experiment, dataset } = state.lab;
    const others = experiment.plugins?.filter((each) => !namesIn(each).some((name) => earlier.includes(name)));
    const next = withPlugins(renamed(experiment, earlier, plugin), superseded(others, [plugin]));
    const lab = labOf(next);
    const model = plugin.models.find(({ untrained }) => !untrained)?.name;
    if (plugin.models.length > 0 && !lab.models)
      throw new InputError(`The ${lab.name} lab takes no models of your own.`);
    const kept = experiment.strategies.filter((name) => isKnown(name, lab));
    const added = namesIn(plugin).filter(
      (name) => isKnown(name, lab) && !kept.some((each) => each.split('+').includes(name)),
    );
    const beside = original && added.length > 0 && canRunIn(original, lab) ? [original] : [];
    const strategies = [...beside, ...added, ...kept];
    const changes = {
      strategies: strategies.length > 0 ? strategies : ['ft'],
      settings: model ? { [lab.modelKey]: model } : {},
    };
    return showInLab(checked(withoutUnusedPlugins(amend(next, changes)), dataset))(state);
  };

/** Leaves out whatever needs some code. */
export const refuseCode =
  (refused: Plugin[]): Change =>
  (state) => {
    const isKept = (plugin: Plugin): boolean => !refused.some((each) => digestOf(each) === digestOf(plugin));
    if (state.page === 'Studies') return { ...state, study: undefined };
    const next = withPlugins(state.lab.experiment, state.lab.experiment.plugins?.filter(isKept));
    const strategies = next.strategies.filter((name) => isKnown(name, labOf(next)));
    const lab = checked(amend(next, { strategies: strategies.length > 0 ? strategies : ['ft'] }), state.lab.dataset);
    return { ...inLab(state, lab), pins: state.pins.filter(({ plugins = [] }) => plugins.every(isKept)) };
  };
