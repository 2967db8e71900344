import { startBackend } from '../../compute/backend';
import type { WasmOptions } from '../../compute/wasm-device';
import type { Dataset } from '../../data/dataset';
import type { View } from '../../models/event-encoder/network';
import type { Host } from '../../models/pretrained/host';
import { Problems } from '../problems';
import type { Snapshot } from '../record';
import type { RunSpec } from '../runs';
import { drift, guess, type Drift, type Guesses } from './social-events';
import { ask, picture, type Answer, type Landmarks, type Picture } from './temporal-graph';

export type { Drift, Guesses } from './social-events';
export type { Answer, Mark, Picture } from './temporal-graph';

/** Questions about a run, answered from its snapshots in a worker of their own, so that training never waits. */
export class Probes {
  private readonly problems: Problems;

  constructor(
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

  async picture(spec: RunSpec, snapshot: Snapshot, previous?: Landmarks): Promise<Picture> {
    return picture(await this.problems.of(spec), spec, snapshot, previous);
  }

  async ask(spec: RunSpec, snapshots: Snapshot[], place: number): Promise<Answer> {
    return ask(await this.problems.of(spec), snapshots, place);
  }

  async drift(spec: RunSpec, learned: Snapshot, now: Snapshot, view: View): Promise<Drift> {
    return drift(await this.problems.of(spec), learned, now, view);
  }

  async guess(spec: RunSpec, snapshots: Snapshot[], texts: string[]): Promise<Guesses> {
    return guess(await this.problems.of(spec), snapshots, texts);
  }
}
