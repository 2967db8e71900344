// All use of the internals of tfjs's WebGPU backend is here. Its version is pinned for that reason.
import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { Device, Program } from './program';
import { findAdapter } from './real-gpu';
import { compile } from './webgpu-pipeline';

type DataId = tf.Tensor['dataId'];

interface Internals {
  tensorMap: { get(id: DataId): { shape: number[]; values: tf.TypedArray | null; resource?: GPUBuffer } };
  bufferManager: { acquireBuffer(size: number, usage: number): GPUBuffer };
  commandQueueOwnedIds: WeakSet<DataId>;
  commandEncoder: GPUCommandEncoder | null;
  computePassEncoder: GPUComputePassEncoder | null;
  makeTensorInfo(shape: number[], dtype: string): tf.TensorInfo;
  makeUniforms(fields: { type: string; data: number[] }[]): GPUBufferBinding;
  uploadToGPU(id: DataId): void;
  read(id: DataId): Promise<tf.TypedArray>;
  ensureCommandEncoderReady(): void;
  endComputePassEncoder(): void;
  submitQueue(): void;
}

const UNIFORM_TYPES = { f32: 'float32', i32: 'int32', u32: 'uint32' };

/**
 * tfjs pools buffers by exact size and never frees them, so ragged batches would grow the pool without end.
 * With sizes rounded up to a power of two, a few buffers serve every step.
 */
function roundBufferSizes(backend: Internals, gpu: GPUDevice): void {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const largest = gpu.limits.maxStorageBufferBindingSize;
  backend.uploadToGPU = (id) => {
    const data = backend.tensorMap.get(id);
    if (data.resource) return;
    const bytes = 4 * tf.util.sizeFromShape(data.shape);
    const rounded = Math.max(256, 2 ** Math.ceil(Math.log2(bytes)));
    data.resource = backend.bufferManager.acquireBuffer(rounded > largest ? bytes : rounded, usage);
    if (!data.values) return;
    const words = data.values instanceof Uint8Array ? Int32Array.from(data.values) : data.values;
    gpu.queue.writeBuffer(data.resource, 0, words);
    data.values = null;
  };
  const readWholeBuffer = backend.read.bind(backend);
  backend.read = async (id) => {
    const size = tf.util.sizeFromShape(backend.tensorMap.get(id).shape);
    return (await readWholeBuffer(id)).slice(0, size);
  };
}

async function requestDevice(): Promise<{ gpu: GPUDevice; info: GPUAdapterInfo }> {
  const adapter = await findAdapter();
  if (!adapter) throw new Error('This browser offers no WebGPU adapter.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const gpu = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  return { gpu, info: (adapter as GPUAdapter & { info: GPUAdapterInfo }).info };
}

export async function startWebGpu(): Promise<Device> {
  const { gpu, info } = await requestDevice();
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', 1e9);
  tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => new WebGPUBackend(gpu, info));
  await tf.setBackend('webgpu');
  const backend = tf.backend() as unknown as Internals;
  roundBufferSizes(backend, gpu);

  // A faulty dispatch throws nothing and leaves stale numbers, so faults are caught here and raised at the next flush.
  let fault: string | undefined;
  gpu.onuncapturederror = ({ error }) => (fault ??= error.message);
  void gpu.lost.then(({ message }) => (fault ??= `the device was lost. ${message}`));

  const pipelines = new Map<Program, GPUComputePipeline>();
  let previousStep: Promise<unknown> = Promise.resolve();

  return {
    variant: 'webgpu',
    capacity: { total: 4e9, tensor: gpu.limits.maxStorageBufferBindingSize },
    allocate: (shape, dtype) => tf.engine().makeTensorFromTensorInfo(backend.makeTensorInfo(shape, dtype)),
    launch(program, tensors, params) {
      const workgroups = program.workgroups?.(params) ?? 0;
      const pipeline = pipelines.get(program) ?? compile(gpu, program);
      pipelines.set(program, pipeline);
      const buffers = tensors.map(({ dataId }) => {
        backend.uploadToGPU(dataId);
        backend.commandQueueOwnedIds.add(dataId);
        return { buffer: backend.tensorMap.get(dataId).resource as GPUBuffer };
      });
      const fields = Object.entries(program.params).map(([name, type]) => ({
        type: UNIFORM_TYPES[type],
        data: [params[name]],
      }));
      const uniforms = backend.makeUniforms([...fields, { type: 'uint32', data: [workgroups] }]);
      const entries = [...buffers, uniforms].map((resource, binding) => ({ binding, resource }));

      backend.ensureCommandEncoderReady();
      const pass = (backend.computePassEncoder ??= (backend.commandEncoder as GPUCommandEncoder).beginComputePass());
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      const rows = Math.ceil(workgroups / gpu.limits.maxComputeWorkgroupsPerDimension);
      pass.dispatchWorkgroups(Math.ceil(workgroups / rows), rows);
    },
    idle: () => previousStep,
    async flush() {
      if (backend.commandEncoder) {
        backend.endComputePassEncoder();
        backend.submitQueue();
      }
      // Running one step ahead keeps the GPU fed and still lets a stop take effect at once.
      await previousStep;
      previousStep = gpu.queue.onSubmittedWorkDone().catch(() => undefined);
      if (fault) throw new Error(`The GPU failed: ${fault}`);
    },
  };
}
