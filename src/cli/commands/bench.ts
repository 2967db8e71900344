import { cpus, type } from 'node:os';
import { version } from '../../../package.json';
import type { Backend } from '../../compute/backend';
import { TILES } from '../../compute/kernels/linear/tiles';
import { count } from '../../core/text';
import { timeIn } from '../../runtime/backend-selector';
import { speedHeadings, stepSpeeds } from '../../runtime/step-speeds';
import { connect, type Connection } from '../../runtime/threads';
import { spawnTrainer } from '../node/pool';
import type { DeviceReport, NodeTrainer } from '../node/trainer';
import { markdownTable } from '../table';
import { print, warn } from '../terminal';

type Worker = Connection<NodeTrainer>['call'];

function tileRows({ tiles }: DeviceReport): string[][] {
  const cell = (speed: number, _: number, all: number[]): string =>
    speed.toPrecision(3) + (speed === Math.max(...all) ? ' (quickest)' : '');
  return [
    ['GFLOPS of a product, by tile', ...TILES.map(({ side, depth }) => `${side} × ${side} × ${depth}`)],
    ...tiles.map(({ shape, gigaflops }) => [shape.join(' × '), ...gigaflops.map(cell)]),
  ];
}

function printReport(report: DeviceReport): void {
  const { variant, adapter, kernels, tiles } = report;
  const machine = `${type()} ${process.arch}, Node ${process.versions.node}, ${cpus().at(0)?.model.trim() ?? 'an unnamed processor'}`;
  print(`Forgetting Lab ${version} on ${machine}.${adapter ? `\nGPU: ${adapter}.` : ''}`);
  const outcomes = kernels.map(({ kernel, checks, faults }) => [kernel, `${checks - faults.length} of ${checks}`]);
  print(`\n${markdownTable([[`Kernel, on ${variant}`, 'Checks passed'], ...outcomes])}`);
  const faults = kernels.flatMap((kernel) => kernel.faults);
  if (faults.length > 0) {
    print(`\n${faults.map((fault) => `- ${fault}`).join('\n')}`);
    throw new Error(
      `${count(faults.length, 'check')} failed, so results on ${variant} cannot be trusted on this machine.`,
    );
  }
  if (tiles.length > 0) print(`\n${markdownTable(tileRows(report))}`);
}

/** Prints Markdown, to paste into a report. */
export async function bench({ backend }: { backend: Backend }): Promise<void> {
  const workers = new Map(
    [...new Set<Backend>([backend, 'wasm'])].map((own) => [own, connect<NodeTrainer>(spawnTrainer({}, own))]),
  );
  const on = (own: Backend): Worker => workers.get(own)?.call as Worker;
  try {
    for (const own of workers.keys()) await on(own).start(own);
    warn('Checking the kernels…');
    printReport(await on(backend).examine());

    warn('Timing the steps…');
    const hasGpu = backend === 'webgpu';
    const rows = [speedHeadings(hasGpu)];
    for await (const row of stepSpeeds((own, spec, dataset) => timeIn(on(own), spec, dataset), hasGpu)) rows.push(row);
    print(`\n${markdownTable(rows)}`);
  } finally {
    for (const { close } of workers.values()) close();
  }
}
