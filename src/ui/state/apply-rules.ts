// A teacher's rules are applied here, to every state that the store takes.
import { amend, withPlugins, type Experiment } from '../../experiment/experiment';
import type { Lab } from '../../experiment/lab';
import { labOf, labs } from '../../experiment/labs';
import { fixes } from '../../experiment/links/rules';
import { keyOf } from '../../experiment/plugins/plugin';
import { allSettings, mainSettings } from '../../experiment/settings';
import { canRunIn } from '../../experiment/strategies';
import { withOwnSeeds } from '../../teaching/classroom/own-seeds';
import { checked, isSameData, ownSeedOf, type PageState, type Setup } from './state';

type ActiveRules = Pick<PageState, 'rules' | 'given'>;

/** Another lab is not allowed if the rules fix the lab, the data, or strategies that cannot run there. */
function allowsLab({ rules, given }: ActiveRules, lab: Lab): boolean {
  if (!given || given.experiment.lab === lab.name) return true;
  const keepsStrategies =
    !fixes(rules, 'strategies') ||
    given.experiment.strategies.every((name) => canRunIn(name, labOf({ ...given.experiment, lab: lab.name })));
  return keepsStrategies && !fixes(rules, 'lab') && !fixes(rules, 'data');
}

/** Whether a control is locked or hidden, by name or because it could change nothing. */
export function isFixed(active: ActiveRules, control: string): boolean {
  if (control === 'lab') return labs.all.filter((lab) => allowsLab(active, lab)).length === 1;
  return fixes(active.rules, control);
}

const valuesOf = ({ strategies, seeds, settings }: Experiment): Record<string, unknown[]> => ({
  ...settings,
  strategies,
  seeds,
});

/** The teacher's values of what is fixed, where an experiment has others. */
function corrections({ rules, given }: ActiveRules, experiment: Experiment): Record<string, unknown[]> {
  if (!given) return {};
  const own = valuesOf(experiment);
  // The settings under More suit one dataset. On another they are its preset's, which a student cannot change either.
  const fixesMore = fixes(rules, 'more') && isSameData(experiment, given.experiment);
  const isUnderMore = (key: string): boolean => key !== 'strategies' && !mainSettings(labOf(experiment)).includes(key);
  const isSet = (key: string): boolean => fixes(rules, key) || (fixesMore && isUnderMore(key));
  // A student's own seeds are as many as the teacher's.
  const shape = (key: string, values: unknown[]): string =>
    key === 'seeds' && rules.hasOwnSeeds ? String(values.length) : JSON.stringify(values);
  return Object.fromEntries(
    Object.entries(valuesOf(given.experiment)).filter(
      ([key, values]) => key in own && isSet(key) && shape(key, own[key]) !== shape(key, values),
    ),
  );
}

function isForbidden(active: ActiveRules, experiment: Experiment): boolean {
  const isOtherData = active.given && !isSameData(experiment, active.given.experiment);
  return !allowsLab(active, labOf(experiment)) || Boolean(isOtherData && fixes(active.rules, 'data'));
}

/** What the rules would change in an experiment, in words. */
export function overridden(active: ActiveRules, experiment: Experiment): string[] {
  if (isForbidden(active, experiment)) return ['the lab and its data'];
  return Object.keys(corrections(active, experiment)).map((key) => allSettings(experiment)[key]?.label ?? `the ${key}`);
}

function withCodeOf({ experiment: { plugins = [] } }: Setup, experiment: Experiment): Experiment {
  return keyOf(plugins) === keyOf(experiment.plugins ?? []) ? experiment : withPlugins(experiment, plugins);
}

function withGivenValues(active: ActiveRules, setup: Setup): Setup {
  if (active.given && isForbidden(active, setup.experiment)) return active.given;
  // Fixed strategies are fixed with their code.
  const isCodeFixed = active.given && fixes(active.rules, 'strategies');
  const own = isCodeFixed ? withCodeOf(active.given as Setup, setup.experiment) : setup.experiment;
  const { strategies, seeds, ...settings } = corrections(active, own) as Record<string, string[]>;
  if (own === setup.experiment && !strategies && !seeds && Object.keys(settings).length === 0) return setup;
  const experiment = amend(own, { strategies, seeds, settings });
  return { ...checked(experiment, setup.dataset), waitsForClick: setup.waitsForClick };
}

export function withRulesApplied(state: PageState): PageState {
  const ownSeed = ownSeedOf(state);
  // Results from a file keep the seeds that they were made with.
  const seeded = (setup: Setup): Setup => (ownSeed === undefined || setup.keys ? setup : withOwnSeeds(setup, ownSeed));
  return { ...state, lab: seeded(withGivenValues(state, state.lab)), study: state.study && seeded(state.study) };
}
