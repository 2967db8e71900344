// Formulas over a lesson's results, such as average(replay) - average(plain) > 0.05.
import jsep from 'jsep';
import { mean } from '../../core/arrays';
import { InputError, messageOf, quoted } from '../../core/errors';
import type { SettingValues } from '../../core/settings';
import { labs } from '../../experiment/labs';
import type { RunRecord } from '../../results/record';
import { estimateInWords, mainMetric, type Series, type SummaryKey } from '../../results/series';
import { estimate } from '../../results/statistics';
import { sampleName, validationName } from '../../training/measure';
import { lowestOnCurves, matrixOf, summarise } from '../../training/summary';

/** A value for each seed, or one for them all. Arithmetic goes seed by seed, so a difference is paired. */
type Numbers = number[];

/** The measures that need a run's weights, each a list of numbers. */
export const probeNames = (): string[] => ['moved', 'kept', ...labs.all.flatMap(({ measures = [] }) => measures)];

export interface FormulaScope {
  settings: SettingValues;
  /** Without them, a formula can use only the settings. */
  runs?: Record<string, Series>;
  probed?(probe: string, record: RunRecord): number[] | undefined;
  /** The runs are mocks with every value that real ones would have, so a formula with no value is a mistake. */
  isCheck?: boolean;
  /** The formula gives marks, so it may read only what a run's record repeats exactly. */
  isMarking?: boolean;
}

type Measure = (record: RunRecord, metric: string, ...numbers: number[]) => number | undefined;

const figure =
  (name: SummaryKey, naming: (metric: string) => string = String): Measure =>
  ({ cells }, metric) =>
    summarise(matrixOf(cells, naming(metric)))[name];

const MEASURES: Record<string, Measure> = {
  average: figure('average'),
  current: figure('current'),
  past: figure('past'),
  bwt: figure('backwardTransfer'),
  validation: figure('average', validationName),
  score: ({ cells }, metric, after, on) => matrixOf(cells, metric)[after]?.[on - 1],
  learned({ cells }, metric, from, to = from) {
    const scores = cells.filter(
      (cell) => cell.metric === metric && cell.afterTask === cell.onTask && cell.onTask >= from && cell.onTask <= to,
    );
    return scores.length === to - from + 1 ? mean(scores.map(({ value }) => value)) : undefined;
  },
  lowest: ({ curve }, metric) => lowestOnCurves(curve, sampleName(metric)),
  stored: ({ storedEvents }) => storedEvents,
  numbers: ({ storedNumbers }) => storedNumbers,
  steps: ({ steps }) => steps,
  seconds: ({ seconds }) => seconds,
};

const probed = (name: string, scope: FormulaScope): Measure | undefined =>
  probeNames().includes(name) ? (record, _, place = 1) => scope.probed?.(name, record)?.[place - 1] : undefined;

const OVER_SEEDS: Record<string, (values: Numbers) => Numbers> = {
  mean: (values) => [mean(values)],
  min: (values) => [Math.min(...values)],
  max: (values) => [Math.max(...values)],
  margin: (values) => [estimate(values).margin ?? NaN],
  // Two equal averages may differ in their last bit.
  wins: (values) => [values.filter((value) => value > 1e-9).length],
  abs: (values) => values.map(Math.abs),
};

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
};

/** These go by the means over seeds. */
const TESTS: Record<string, (a: number, b: number) => unknown> = {
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
};

const WORDINGS: Record<string, (values: Numbers) => string> = {
  percent: (values) => `${Math.round(100 * mean(values))}%`.replace('-', '−'),
  interval: (values) => estimateInWords(estimate(values)),
};

const LONGEST = 500;

const own = <Value>(table: Record<string, Value> | undefined, key: unknown): Value | undefined =>
  table && Object.hasOwn(table, String(key)) ? table[String(key)] : undefined;

function refuse(cause: string): never {
  throw new InputError(cause);
}

function call({ callee, arguments: [first, ...rest] }: jsep.CallExpression, scope: FormulaScope): Numbers {
  const name = (callee as jsep.Identifier).name;
  const [measure, summary] = [own(MEASURES, name) ?? probed(name, scope), own(OVER_SEEDS, name)];
  if (!first || !(measure ?? summary)) refuse(`there is no function ${quoted(String(name))} of that kind`);
  if (summary) return summary(valueOf(first, scope));
  if (!scope.runs) refuse(`${name} is a result, and results come only after the question`);
  const series =
    own(scope.runs, first.name) ?? refuse(`${name} needs one of the runs ${Object.keys(scope.runs).join(', ')}`);
  if (scope.isMarking && (name === 'seconds' || probeNames().includes(name)))
    refuse(`${name} is not among the results that marking repeats`);
  const metric = rest.find(({ value }) => typeof value === 'string');
  const numbers = rest.filter((node) => node !== metric).map((node) => mean(valueOf(node, scope)));
  const given = [first.name, ...numbers, metric?.raw ?? []].flat() as string[];
  const lacking = (): number => (scope.isCheck ? refuse(`this run has no ${name}(${given.join(', ')})`) : NaN);
  return series.map(
    (record) => measure?.(record, (metric?.value as string) ?? mainMetric([record]), ...numbers) ?? lacking(),
  );
}

function valueOf(expression: jsep.Expression, scope: FormulaScope): Numbers {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value !== 'string') return [Number(node.value)];
  if (node.type === 'Identifier')
    return [Number(own(scope.settings, node.name) ?? refuse(`there is no setting ${quoted(node.name)}`))];
  if (node.type === 'UnaryExpression' && node.operator === '-')
    return valueOf(node.argument, scope).map((value) => -value);
  if (node.type === 'CallExpression') return call(node, scope);
  if (node.type !== 'BinaryExpression') return refuse('it is not a sum, a comparison or a function');
  const [left, right] = [node.left, node.right].map((side) => valueOf(side, scope));
  const test = own(TESTS, node.operator);
  if (test) return [Number(Boolean(test(mean(left), mean(right))))];
  const apply = own(ARITHMETIC, node.operator) ?? refuse(`there is no operator ${node.operator}`);
  return (left.length > 1 ? left : right).map((_, seed) => apply(left[seed] ?? left[0], right[seed] ?? right[0]));
}

function withParsed<Result>(formula: string, use: (tree: jsep.Expression) => Result): Result {
  try {
    return use(formula.length > LONGEST ? refuse('it is too long') : jsep(formula));
  } catch (error) {
    throw new InputError(`The formula ${quoted(formula)} cannot be read: ${messageOf(error)}.`);
  }
}

/** Its mean over the seeds. */
export const numberOf = (formula: string, scope: FormulaScope): number =>
  withParsed(formula, (tree) => mean(valueOf(tree, scope)));

export const holds = (formula: string, scope: FormulaScope): boolean => Boolean(numberOf(formula, scope));

export const isComparison = (formula: string): boolean =>
  withParsed(formula, (tree) => own(TESTS, tree.operator) !== undefined);

/** For a number that is held against a limit, and so needs more digits than one in a sentence. */
export const exactWords = (value: number): string =>
  Number.isFinite(value) ? String(Number(value.toFixed(3))).replace('-', '−') : '–';

/** What a comparison, such as average(run) > 0.5, holds against its limit. */
export function leftSide(formula: string, scope: FormulaScope): string | undefined {
  return withParsed(formula, (tree) => {
    const { operator = '', left } = tree as Partial<jsep.BinaryExpression>;
    return left && /^[<>=]/.test(operator) ? exactWords(mean(valueOf(left, scope))) : undefined;
  });
}

/** A setting is given as it was typed. A result has two decimals, or three if it is small. */
function inWords(tree: jsep.Expression, scope: FormulaScope): string {
  const { callee, arguments: [inner] = [] } = tree as Partial<jsep.CallExpression>;
  const wording = inner && own(WORDINGS, callee?.name);
  const values = valueOf(wording ? inner : tree, scope);
  if (tree.type === 'Identifier') return String(scope.settings[tree.name as string]);
  const value = mean(values);
  if (!Number.isFinite(value)) return scope.isCheck ? refuse('it gives no number here') : '–';
  if (wording) return wording(values);
  const decimals = Number.isInteger(value) || Math.abs(value) >= 100 ? 0 : Math.abs(value) < 0.1 ? 3 : 2;
  return value
    .toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })
    .replace('-', '−');
}

/** Puts each formula in [[double brackets]] into words. */
export function filled(text: string, scope: FormulaScope): string {
  return text.replace(/\[\[(.+?)\]\]/g, (_, formula: string) => withParsed(formula, (tree) => inWords(tree, scope)));
}
