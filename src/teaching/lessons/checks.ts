// Tries everything that could fail in front of a class: the settings, and each formula on made-up results.
import { InputError } from '../../core/errors';
import { amend } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { refuseAt, within, type JsonPath } from '../../experiment/json-file';
import { labOf, labs } from '../../experiment/labs';
import { studyOf } from '../../experiment/studies';
import { filled, holds, type FormulaScope } from './formula';
import { mockScope } from './mock-results';
import { firstValues, OWN_RUN, planStep } from './plan';
import type { AnyStep, Head } from './schema';

export const checkText = (path: JsonPath, text: string | undefined, scope: FormulaScope): string =>
  within(path, () => filled(text ?? '', scope));

export const checkFormula = (path: JsonPath, formula: string, scope: FormulaScope): boolean =>
  within(path, () => holds(formula, scope));

/** Each is tried alone first, so that a mistake is laid at its own line. */
function checkSettings(path: JsonPath, preset: string | undefined, { seeds, settings = {} }: Partial<AnyStep>): void {
  const { experiment } = within([...path, 'preset'], () => experimentFrom({ preset }));
  within([...path, 'seeds'], () => amend(experiment, { seeds }));
  for (const [key, value] of Object.entries(settings))
    within([...path, 'settings', key], () => amend(experiment, { settings: { [key]: value } }));
}

/** Returns it with the formulas in its title and its summary filled in. */
export function checkedHead<Whole extends Head>(whole: Whole): Whole {
  const { preset, data, settings } = whole;
  checkSettings([], preset, whole);
  const scope = { settings: firstValues(experimentFrom({ preset, data, settings }).experiment) };
  return {
    ...whole,
    title: checkText(['title'], whole.title, scope),
    summary: checkText(['summary'], whole.summary, scope),
  };
}

function checkRuns(head: Head, step: AnyStep): void {
  const { runs, choose, code } = step;
  checkSettings([], step.preset ?? head.preset, step);
  for (const [name, run] of Object.entries(runs))
    within(['runs', name], () =>
      planStep(head, { ...step, sliders: [], choose: undefined, runs: { [name]: run } }, {}),
    );
  if (code && OWN_RUN in runs) refuseAt(['runs', OWN_RUN], "That name is taken by the run of the student's code.");
  if (choose && !Object.hasOwn(runs, choose.run))
    refuseAt(['choose'], `choose names the run ${choose.run}, which it does not have.`);
  choose?.from.forEach((strategy, i) => within(['choose', 'from', i], () => planStep(head, step, { strategy })));
}

/** Checks what steps and questions share. Returns what formulas can read before its runs, and after them. */
export function checkAnyStep(head: Head, step: AnyStep): { before: FormulaScope; after: FormulaScope } {
  checkRuns(head, step);
  // Fine-tuning stands in for the student's method.
  const plan = planStep(
    head,
    { ...step, runs: { ...step.runs, ...(step.code && { [OWN_RUN]: { strategy: 'ft' } }) } },
    {},
  );
  const [before, after] = [{ settings: plan.settings, isCheck: true }, mockScope(plan)];
  const lab = labOf(plan.experiment);
  step.show.forEach((view, i) => {
    if (labs.all.some(({ panels = {} }) => view in panels) && !lab.panels?.[view])
      refuseAt(['show', i], `The ${lab.name} lab has no such panel.`);
    if ((view === 'bars' || view === 'study') && !step[view])
      refuseAt(['show', i], `To show that, the step needs the key ${view}.`);
  });
  if (step.study !== undefined) within(['study'], () => studyOf(step.study as string, plan.experiment));
  for (const [name, formula] of Object.entries(step.bars ?? {}))
    for (const run of Object.values(after.runs ?? {}))
      checkFormula(['bars', name], formula, { ...after, runs: { run } });
  for (const key of ['title', 'equation'] as const) checkText([key], step[key], before);
  step.text.forEach((text, i) => checkText(['text', i], text, before));
  return { before, after };
}

export function checkDistinct(texts: string[], kind: string): void {
  if (new Set(texts).size < texts.length) throw new InputError(`Two of its ${kind} read the same.`);
}
