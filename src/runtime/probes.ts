// A probe asks a question about a run. It is answered from snapshots in a worker of its own, so training never waits.
import { startBackend } from '../compute/backend';
import type { WasmOptions } from '../compute/wasm-device';
import type { Dataset } from '../datasets/dataset';
import type { Problem } from '../experiment/lab';
import { labOf } from '../experiment/labs';
import type { RunSpec } from '../experiment/runs';
import type { Host } from '../pretrained/host';
import type { Snapshot } from '../results/record';
import * as common from './common-probes';
import { Problems } from './problems';
import { forwardingTo } from './threads';

/** Functions of a run's problem and other arguments. A lab's own are the default export of its probes.ts. */
export type ProbeSet = Record<string, (problem: never, ...given: never[]) => unknown>;

export type CommonProbes = typeof common;

/** A lab that lists `measures` has this probe. It compares the first task's end with the last one's. */
export type MeasureProbes = {
  measure(problem: Problem, name: string, learned: Snapshot, latest: Snapshot): Promise<number>;
};

/** The same functions, as another thread calls them: without the problem. */
export type Remote<Set> = {
  [Name in keyof Set]: Set[Name] extends (problem: never, ...given: infer Given) => infer Result
    ? (...given: Given) => Promise<Awaited<Result>>
    : never;
};

export function remoteProbes<Set = CommonProbes>(worker: Pick<Probes, 'ask'>, spec: RunSpec): Remote<Set> {
  return forwardingTo((name, given) => worker.ask(spec, name, given));
}

export class Probes {
  private readonly problems: Problems;

  constructor(
    private readonly ofLabs: Record<string, ProbeSet>,
    private readonly wasm?: WasmOptions,
    host?: Host,
  ) {
    this.problems = new Problems(host);
  }

  async start(): Promise<void> {
    await startBackend('wasm', this.wasm);
  }

  load(dataset: Dataset): void {
    this.problems.load(dataset);
  }

  async ask(spec: RunSpec, name: string, given: unknown[]): Promise<unknown> {
    const probes: ProbeSet = { ...common, ...this.ofLabs[labOf(spec).name] };
    return probes[name]((await this.problems.of(spec)) as never, ...(given as never[]));
  }
}
