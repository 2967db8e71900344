import type { Tensor } from '@tensorflow/tfjs';

/** Threads in a workgroup, for every program. WGSL sources know it as LANES. */
export const LANES = 64;

type Scalar = 'f32' | 'i32' | 'u32';

/**
 * One pass over some tensors, written twice: as the Wasm function `name`, and as a WGSL `fn run(group, lane)`.
 * The Wasm function takes the addresses of `reads` and `writes`, then `params`, then scratch space, then which part
 * to compute and of how many. It may leave out the last three.
 * The WGSL sees the tensors by their names and the params as `p`.
 */
export interface Program<Buffer extends string = string, Param extends string = string> {
  name: string;
  reads: Partial<Record<Buffer, Scalar>>;
  writes: Partial<Record<Buffer, Scalar>>;
  params: Record<Param, Scalar>;
  /** Without these two, it is for Wasm alone. */
  wgsl?: string;
  workgroups?(params: Record<Param, number>): number;
  /** The most parts that it is worth cutting into, for Wasm's threads. However it is cut, it must give the same bits. */
  parts?: (params: Record<NoInfer<Param>, number>) => number;
}

/** What a backend must do for the kernels. Each one keeps its use of tfjs internals to its own file. */
export interface Device {
  /** Names the kernel variant too, since variants round differently. */
  variant: string;
  /** Turns to the kernels that round alike on every machine, or back to the quickest. Only Wasm has them. */
  setPortable?(isPortable: boolean): void;
  /** How many threads may share a kernel, this one included. Only Wasm with shared memory has more than one. */
  setThreads?(count: number): void;
  /** The most bytes that a run may use, and that one tensor may. */
  capacity: { total: number; tensor: number };
  /** A tensor whose values are not set yet. */
  allocate(shape: number[], dtype: 'float32' | 'int32'): Tensor;
  /** `tensors` come in the program's own order. */
  launch(program: Program, tensors: Tensor[], params: Record<string, number>): void;
  /** Ends a step: sends off queued work, and throws if earlier work failed. */
  flush(): Promise<void>;
  /** Settles once a GPU has done all that was flushed. */
  idle?(): Promise<unknown>;
}

let active: Device | undefined;

export function setDevice(device: Device): void {
  active = device;
}

export function device(): Device {
  if (!active) throw new Error('No backend has been started.');
  return active;
}

export function allocate(shape: number[], dtype: 'float32' | 'int32' = 'float32'): Tensor {
  return device().allocate(shape, dtype);
}

export function defineProgram<Read extends string, Write extends string, Param extends string>(
  program: Program<string, Param> & { reads: Record<Read, Scalar>; writes: Record<Write, Scalar> },
): (tensors: Record<Read | Write, Tensor>, params: Record<Param, number>) => void {
  const tensorNames = Object.keys({ ...program.reads, ...program.writes }) as (Read | Write)[];
  return (tensors, params) => {
    if (program.workgroups?.(params) === 0) return;
    device().launch(
      program,
      tensorNames.map((name) => tensors[name]),
      params,
    );
  };
}

/** Enough workgroups to give each of `count` items a thread. */
export function threadEach(count: number): number {
  return Math.ceil(count / LANES);
}

/** A pass over fewer floats takes less time than handing it to another thread. */
const FLOATS_IN_A_PART = 65_536;

export const partsOf = (floats: number): number => floats / FLOATS_IN_A_PART;
