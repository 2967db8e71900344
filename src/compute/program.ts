import type { Tensor } from '@tensorflow/tfjs';

/** Threads in a workgroup, for every program. WGSL sources know it as LANES. */
export const LANES = 64;

type Scalar = 'f32' | 'i32' | 'u32';

/**
 * One pass over some tensors, written twice: as the Wasm function `name`, and as a WGSL `fn run(group, lane)`.
 * The Wasm function takes the addresses of `reads` and `writes`, then `params`, then scratch space.
 * The WGSL sees the tensors by their names and the params as `p`.
 */
export interface Program<Buffer extends string = string, Param extends string = string> {
  name: string;
  reads: Partial<Record<Buffer, Scalar>>;
  writes: Partial<Record<Buffer, Scalar>>;
  params: Record<Param, Scalar>;
  wgsl: string;
  workgroups(params: Record<Param, number>): number;
}

/** What a backend must do for the kernels. Each one keeps its use of tfjs internals to its own file. */
export interface Device {
  /** Names the kernel variant too, since variants round differently. */
  variant: string;
  /** Turns to the kernels that round alike on every machine, or back to the quickest. Only Wasm has them. */
  setPortable?(isPortable: boolean): void;
  /** The most bytes that a run may use, and that one tensor may. */
  capacity: { total: number; tensor: number };
  /** A tensor whose values are not set yet. */
  allocate(shape: number[], dtype: 'float32' | 'int32'): Tensor;
  /** `tensors` and `params` come in the program's own order. */
  launch(program: Program, tensors: Tensor[], params: number[], workgroups: number): void;
  /** Ends a step: sends off queued work, and throws if earlier work failed. */
  flush(): Promise<void>;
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
  const paramNames = Object.keys(program.params) as Param[];
  return (tensors, params) => {
    const workgroups = program.workgroups(params);
    if (workgroups === 0) return;
    device().launch(
      program,
      tensorNames.map((name) => tensors[name]),
      paramNames.map((name) => params[name]),
      workgroups,
    );
  };
}

/** Enough workgroups to give each of `count` items a thread. */
export function threadEach(count: number): number {
  return Math.ceil(count / LANES);
}
