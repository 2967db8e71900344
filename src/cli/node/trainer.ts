import type { Backend } from '../../compute/backend';
import type { KernelReport } from '../../compute/check-kernels';
import type { TileSpeeds } from '../../compute/kernels/linear/choose-tiles';
import { device } from '../../compute/program';
import { Trainer } from '../../runtime/trainer';
import { installWebGpu } from './gpu';

export interface DeviceReport {
  variant: string;
  /** The GPU, in words. */
  adapter?: string;
  kernels: KernelReport[];
  tiles: TileSpeeds[];
}

export class NodeTrainer extends Trainer {
  private adapter?: string;
  private isOnGpu = false;

  override async start(backend: Backend, memory?: number): Promise<void> {
    if (backend === 'webgpu') this.adapter = await installWebGpu();
    await super.start(backend, memory);
    this.isOnGpu = backend === 'webgpu';
  }

  /** Dawn aborts the whole process if a thread exits while it still owes that thread an answer. */
  async exit(): Promise<void> {
    if (this.isOnGpu) await device().idle?.();
    process.exit();
  }

  async examine(): Promise<DeviceReport> {
    const { checkKernels } = await import('../../compute/check-kernels');
    const tiles = this.isOnGpu ? await this.tuneTiles() : [];
    return { variant: device().variant, adapter: this.adapter, kernels: await checkKernels(), tiles };
  }
}
