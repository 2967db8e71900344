// What a step says, once its runs have finished.
import type { SettingValues } from '../../core/settings';
import { labOf } from '../../experiment/labs';
import type { RunRecord } from '../../results/record';
import type { Series } from '../../results/series';
import { remoteProbes, type CommonProbes, type MeasureProbes, type Probes } from '../../runtime/probes';
import { filled, holds, probeNames } from './formula';
import type { Step } from './schema';

export interface Outcome {
  /** The index of the answer that came true, if any did. */
  answer?: number;
  paragraphs: string[];
  /** What the lesson expected, and did not happen. */
  surprises: string[];
}

const UNEXPECTED = 'Part of this came out otherwise than it usually does, so go by the numbers.';

/** Each is of the first task, as things stand after the last. */
async function probe(
  name: string,
  { spec, snapshots }: RunRecord,
  worker: Pick<Probes, 'ask'>,
): Promise<number[] | undefined> {
  const [first, last] = [snapshots[0], snapshots.at(-1)];
  if (!last) return undefined;
  const probes = remoteProbes<CommonProbes & MeasureProbes>(worker, spec);
  if (name === 'kept') return (await probes.shares([last.stored]))[0];
  if (name === 'moved') return probes.movement(first, last);
  return labOf(spec).measures?.includes(name) ? [await probes.measure(name, first, last)] : undefined;
}

export async function outcomeOf(
  step: Step,
  settings: SettingValues,
  runs: Record<string, Series>,
  worker: () => Pick<Probes, 'ask'>,
): Promise<Outcome> {
  const formulas = JSON.stringify([step.question, step.explain]);
  const probed = new Map<RunRecord, Partial<Record<string, number[]>>>();
  for (const name of probeNames().filter((each) => formulas.includes(`${each}(`)))
    for (const record of Object.values(runs).flat())
      probed.set(record, { ...probed.get(record), [name]: await probe(name, record, worker()) });
  const scope = { settings, runs, probed: (name: string, record: RunRecord) => probed.get(record)?.[name] };

  const answers = step.question?.answers ?? [];
  const answer = answers.findIndex(({ when }) => holds(when, scope));
  const surprises = answers.filter(({ usual }, i) => usual && i !== answer).map(({ when }) => when);
  const paragraphs = step.explain.flatMap((remark) => {
    if (typeof remark === 'string') return remark;
    if (holds('when' in remark ? remark.when : remark.claim, scope)) return remark.say;
    if ('when' in remark) return [];
    surprises.push(remark.claim);
    return remark.otherwise ?? UNEXPECTED;
  });
  return {
    answer: answer < 0 ? undefined : answer,
    paragraphs: [...new Set(paragraphs)].map((text) => filled(text, scope)),
    surprises,
  };
}
