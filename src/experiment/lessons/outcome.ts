// What a step says, once its runs have finished.
import type { SettingValues } from '../../core/settings';
import type { Probes } from '../probes';
import type { RunRecord } from '../record';
import type { Series } from '../series';
import { filled, holds, PROBES, type Probe } from './formula';
import type { Step } from './lesson';

export interface Outcome {
  /** The place of the answer that came out, if any did. */
  answer?: number;
  paragraphs: string[];
  /** What the lesson expected, and did not happen. */
  surprises: string[];
}

type Prober = Pick<Probes, 'movement' | 'shares' | 'drift'>;

const UNEXPECTED = 'Part of this came out otherwise than it usually does, so go by the numbers.';

/** Each is of the first task, as things stand after the last. */
async function probe(name: Probe, { spec, snapshots }: RunRecord, prober: Prober): Promise<number[] | undefined> {
  const [first, last] = [snapshots[0], snapshots.at(-1)];
  if (!last) return undefined;
  if (name === 'kept') return (await prober.shares(spec, [last.stored]))[0];
  if (name === 'moved') return prober.movement(spec, first, last);
  return spec.lab === 'social-events' ? [(await prober.drift(spec, first, last, 'intent')).moved] : undefined;
}

export async function outcomeOf(
  step: Step,
  settings: SettingValues,
  runs: Record<string, Series>,
  prober: () => Prober,
): Promise<Outcome> {
  const formulas = JSON.stringify([step.question, step.explain]);
  const probed = new Map<RunRecord, Partial<Record<Probe, number[]>>>();
  for (const name of PROBES.filter((each) => formulas.includes(`${each}(`)))
    for (const record of Object.values(runs).flat())
      probed.set(record, { ...probed.get(record), [name]: await probe(name, record, prober()) });
  const facts = { settings, runs, probed: (name: Probe, record: RunRecord) => probed.get(record)?.[name] };

  const answers = step.question?.answers ?? [];
  const answer = answers.findIndex(({ when }) => holds(when, facts));
  const surprises = answers.filter(({ usual }, i) => usual && i !== answer).map(({ when }) => when);
  const paragraphs = step.explain.flatMap((remark) => {
    if (typeof remark === 'string') return remark;
    if (holds('when' in remark ? remark.when : remark.claim, facts)) return remark.say;
    if ('when' in remark) return [];
    surprises.push(remark.claim);
    return remark.otherwise ?? UNEXPECTED;
  });
  return {
    answer: answer < 0 ? undefined : answer,
    paragraphs: [...new Set(paragraphs)].map((text) => filled(text, facts)),
    surprises,
  };
}
