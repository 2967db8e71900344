import { startBackend } from '../../compute/backend';
import type { WasmOptions } from '../../compute/wasm-device';
import type { Dataset } from '../../data/dataset';
import type { View } from '../../models/event-encoder/network';
import type { Host } from '../../models/pretrained/host';
import { Problems } from '../problems';
import type { Snapshot } from '../record';
import type { RunSpec } from '../runs';
import { graphLosses, socialLosses, type Losses } from './losses';
import { movement, shares } from './memory';
import { drift, guess, type Drift, type Guesses } from './social-events';
import { ask, findFacts, picture, type Answer, type Fact, type Landmarks, type Picture } from './temporal-graph';

export type { Drift, Guesses } from './social-events';
export type { Losses } from './losses';
export type { Answer, Fact, Mark, Picture } from './temporal-graph';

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

  async findFacts(spec: RunSpec, search: string): Promise<Fact[]> {
    return findFacts(await this.problems.of(spec), search);
  }

  async ask(spec: RunSpec, snapshots: Snapshot[], event: number): Promise<Answer[]> {
    return ask(await this.problems.of(spec), snapshots, event);
  }

  async losses(spec: RunSpec, learned: Snapshot, now: Snapshot, metric: string): Promise<Losses> {
    return spec.lab === 'social-events'
      ? socialLosses(await this.problems.of(spec), learned, now, metric)
      : graphLosses(await this.problems.of(spec), learned, now);
  }

  async shares(spec: RunSpec, stored: Snapshot['stored'][]): Promise<number[][]> {
    return shares(await this.problems.of(spec), stored);
  }

  async movement(spec: RunSpec, learned: Snapshot, now: Snapshot): Promise<number[]> {
    return movement(await this.problems.of(spec), learned, now);
  }

  async drift(spec: RunSpec, learned: Snapshot, now: Snapshot, view: View): Promise<Drift> {
    return drift(await this.problems.of(spec), learned, now, view);
  }

  async guess(spec: RunSpec, snapshots: Snapshot[], texts: string[]): Promise<Guesses> {
    return guess(await this.problems.of(spec), snapshots, texts);
  }
}
