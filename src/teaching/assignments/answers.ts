// An answer is text, in the page and in a hand-in. These read and write each kind.
import { fromQuery, toQuery } from '../../experiment/links/link';
import type { PluginCode } from '../../experiment/plugins/plugin';
import { holds, leftSide, filled, type FormulaScope } from '../lessons/formula';
import type { StepInputs } from '../lessons/plan';
import type { Check, Question } from './schema';

/** It may have a decimal comma or a per cent sign. One such as 1,500 reads two ways, and is no number. */
export function numberIn(answer: string): number | undefined {
  const text = answer
    .replace(/[−–]/, '-')
    .replace(/^([+-])\s+/, '$1')
    .trim();
  const [, digits, percent] = /^([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(%)?$/i.exec(text) ?? [];
  if (!digits || /^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) return undefined;
  return Number(digits.replace(',', '.')) / (percent ? 100 : 1);
}

export const inputsIn = (answer: string): StepInputs => Object.fromEntries(fromQuery(answer));

export const answerFrom = (inputs: StepInputs): string =>
  toQuery(Object.entries(inputs).map(([key, value]) => [key, String(value)]));

/** A CSV may change the space around the code and its line ends, which would make it another run. */
export const codeIn = (answer: string): PluginCode => ({
  name: 'mine.mjs',
  source: answer.replaceAll('\r\n', '\n').trim(),
});

export const answerInWords = ({ kind }: Question, answer: string): string =>
  kind === 'goal' ? answer.replaceAll('&', ', ').replaceAll('=', ' ') : answer;

export interface CheckResult {
  say: string;
  /** Absent until the runs have finished. */
  passes?: boolean;
  /** What was compared, in words. */
  value?: string;
}

export function resultsOf(checks: Check[], scope: FormulaScope): CheckResult[] {
  return checks.map(({ say, test }) => ({
    say: filled(say, scope),
    ...(scope.runs && { passes: holds(test, scope), value: leftSide(test, scope) }),
  }));
}
