import { LANES, type Program } from './program';

/** Wraps a program's `run` in its bindings and an entry point. Workgroups beyond one dimension's limit spill into y. */
export function shaderSource({ reads, writes, params, wgsl }: Program): string {
  const buffers = [
    ...Object.entries(reads).map(([name, type]) => `var<storage, read> ${name}: array<${type}>;`),
    ...Object.entries(writes).map(([name, type]) => `var<storage, read_write> ${name}: array<${type}>;`),
    'var<uniform> p: Params;',
  ];
  const fields = Object.entries(params).map(([name, type]) => `${name}: ${type}`);
  return `
    const LANES = ${LANES}u;
    struct Params { ${fields.join(', ')}, workgroups: u32 }
    ${buffers.map((buffer, binding) => `@group(0) @binding(${binding}) ${buffer}`).join('\n')}
    ${wgsl}
    @compute @workgroup_size(LANES)
    fn main(
      @builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) lane: u32
    ) {
      let group = id.y * grid.x + id.x;
      if (group < p.workgroups) { run(group, lane); }
    }`;
}

/** Sizes are uniforms, so a program compiles once whatever shapes it meets. */
export function compile(gpu: GPUDevice, program: Program): GPUComputePipeline {
  const types: GPUBufferBindingType[] = [
    ...Object.keys(program.reads).map(() => 'read-only-storage' as const),
    ...Object.keys(program.writes).map(() => 'storage' as const),
    'uniform',
  ];
  const entries = types.map((type, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } }));
  return gpu.createComputePipeline({
    label: program.name,
    layout: gpu.createPipelineLayout({ bindGroupLayouts: [gpu.createBindGroupLayout({ entries })] }),
    compute: { module: gpu.createShaderModule({ code: shaderSource(program) }), entryPoint: 'main' },
  });
}
