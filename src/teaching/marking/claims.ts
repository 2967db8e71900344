// Compares the scores in a hand-in with those of the same runs, trained again.
import { version } from '../../../package.json';
import { groupBy } from '../../core/arrays';
import { isInputError } from '../../core/errors';
import { defaultsOf } from '../../core/settings';
import { count } from '../../core/text';
import { simulatedNameOf } from '../../experiment/experiment';
import { experimentFrom } from '../../experiment/experiment-file';
import { labs } from '../../experiment/labs';
import { expand, type RunSpec } from '../../experiment/runs';
import { settingsOf } from '../../experiment/settings';
import { strategyOf } from '../../experiment/strategies';
import { isFinished, type RunRecord } from '../../results/record';
import { summaryRow } from '../../results/summary-row';
import type { HandInRow } from '../classroom/hand-in';
import { exactWords } from '../lessons/formula';
import type { Repeater } from './repeater';

const FIGURES = ['average', 'current', 'bwt', 'fwt', 'forgetting', 'stored_events'] as const;
/** A spreadsheet that saves the file again may round its numbers. */
const ROUNDING = 0.0005;
const [PORTABLE, FUSED] = ['wasm-simd', 'wasm-relaxed-simd'];

/** The first figure that differs, in words. */
function differenceOf(claim: HandInRow, record: RunRecord): string | undefined {
  const found = summaryRow(record, String(claim.metric));
  const figure = FIGURES.find((key) => Math.abs(Number(claim[key]) - Number(found[key])) > ROUNDING);
  const [claimed, repeated] = [claim, found].map((row) => exactWords(Number(figure && row[figure])));
  return (
    figure && `the file has ${claimed} for the ${figure} of ${claim.strategy}, and training it again gives ${repeated}`
  );
}

/** What is wrong with a claim, if anything. Only the same version with the same arithmetic must give the same scores. */
export function faultIn(claim: HandInRow, record: RunRecord): string | undefined {
  const difference = differenceOf(claim, record);
  if (!difference) return undefined;
  const isSameArithmetic =
    claim.backend === record.outline?.backend && [PORTABLE, FUSED].includes(String(claim.backend));
  if (isSameArithmetic && claim.version === version) return `A score does not repeat: ${difference}.`;
  const other = isSameArithmetic ? 'by another version of the lab' : `on ${claim.backend}`;
  return `A score cannot be confirmed: ${difference}. It was trained ${other}, which can round otherwise.`;
}

/** Undefined for a run on a dataset or with code, and for one that this version cannot read. */
function specOf(claim: HandInRow, arithmetic: string): RunSpec | undefined {
  const lab = labs.all.find(({ watched }) => watched.includes(String(claim.metric)));
  const pairs = [...String(claim.settings).matchAll(/(\S+?)=(\S*)/g)].map(([, key, value]) => [key, value]);
  const given = Object.fromEntries(pairs) as Record<string, string>;
  if (!lab || 'code' in given || claim.data !== simulatedNameOf({ lab: lab.name, settings: given })) return undefined;
  try {
    const strategy = String(claim.strategy);
    // A baseline is its own model.
    if (strategyOf(strategy, lab).baseline) delete given[lab.modelKey];
    const settings = { ...defaultsOf(settingsOf(lab)), ...given, arithmetic };
    return expand(
      experimentFrom({ lab: lab.name, strategies: [strategy], seeds: [claim.seed], settings }).experiment,
    )[0];
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** Repeats a student's runs from the lessons and the Lab, and returns notes for the teacher. */
export async function notesOnRuns(claims: HandInRow[], repeater: Repeater): Promise<string[]> {
  const notes: string[] = [];
  let skipped = 0;
  const others = claims.filter(({ activity }) => !String(activity).startsWith('assignment '));
  for (const rows of groupBy(others, ({ run }) => String(run))) {
    const faults: (string | undefined)[] = [];
    // A processor with no fused multiply-add rounds as portable arithmetic does, under the other's name.
    for (const arithmetic of rows[0].backend === FUSED ? ['quickest', 'portable'] : ['portable']) {
      const spec = specOf(rows[0], arithmetic);
      const record = spec && (await repeater.repeat(spec));
      if (record && isFinished(record)) faults.push(rows.map((row) => faultIn(row, record)).find(Boolean));
      if (faults.includes(undefined)) break;
    }
    if (faults.length === 0) skipped++;
    else if (!faults.includes(undefined)) notes.push(`In ${rows[0].activity}: ${faults[0]}`);
  }
  const unrepeated = `${count(skipped, 'run')} could not be repeated. Only those on simulated data and without code can.`;
  return skipped > 0 ? [...notes, unrepeated] : notes;
}
