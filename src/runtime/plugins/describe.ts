import { InputError } from '../../core/errors';
import { validated } from '../../experiment/json-file';
import type { Plugin, PluginCode } from '../../experiment/plugins/plugin';
import { pluginSchema } from '../../experiment/plugins/schema';
import { connect, type Thread } from '../threads';
import type { Trainer } from '../trainer';

const MOST_SECONDS = 10;

/** Runs some plug-ins' code in a worker that is then ended, to learn what they define. */
export async function describePlugins(thread: Thread, all: PluginCode[], signal?: AbortSignal): Promise<Plugin[]> {
  const { call: trainer, close } = connect<Trainer>(thread);
  const stop = (): void => close(signal?.reason as Error);
  signal?.addEventListener('abort', stop);
  try {
    await trainer.start('wasm');
    const plugins: Plugin[] = [];
    for (const code of all) {
      const late = new InputError(
        `${code.name} was stopped: it had not loaded in ${MOST_SECONDS} s. Is there an endless loop?`,
      );
      const timer = setTimeout(close, 1000 * MOST_SECONDS, late);
      const { methods, models } = await trainer.describe(code).finally(() => clearTimeout(timer));
      // The answer comes from where the code ran, so it is checked, and has no say in what the code was.
      plugins.push(validated(pluginSchema, { ...code, methods, models }, Infinity));
    }
    return plugins;
  } finally {
    signal?.removeEventListener('abort', stop);
    close();
  }
}
