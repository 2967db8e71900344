import * as tf from '@tensorflow/tfjs';
import { messageOf } from '../core/errors';
import type { Check } from './kernels/check';
import { device } from './program';

/** By the name of each kernel's folder. */
export const KERNEL_CHECKS = Object.fromEntries(
  Object.entries(import.meta.glob<Check[]>('./kernels/*/checks.ts', { eager: true, import: 'default' })).map(
    ([path, checks]) => [path.split('/')[2], checks],
  ),
);

export interface KernelReport {
  kernel: string;
  checks: number;
  /** For each check that failed, its name and the cause. */
  faults: string[];
}

/** What is wrong, if anything. */
export async function faultOf(check: Check): Promise<string | undefined> {
  tf.engine().startScope();
  try {
    const missed = (await check.run()).find(({ error, tolerance }) => !(error <= tolerance));
    await device().flush();
    return missed && `${check.name}: off by ${missed.error.toPrecision(2)}, where ${missed.tolerance} is allowed`;
  } catch (error) {
    return `${check.name}: ${messageOf(error)}`;
  } finally {
    tf.engine().endScope();
  }
}

/** Holds every kernel to its plain definition, on the backend that has been started. */
export async function checkKernels(): Promise<KernelReport[]> {
  const reports: KernelReport[] = [];
  for (const [kernel, checks] of Object.entries(KERNEL_CHECKS)) {
    const faults: (string | undefined)[] = [];
    for (const check of checks) faults.push(await faultOf(check));
    reports.push({ kernel, checks: checks.length, faults: faults.filter((fault) => fault !== undefined) });
  }
  return reports;
}
