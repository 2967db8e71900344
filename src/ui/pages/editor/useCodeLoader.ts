import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { checkLimit } from '../../../core/limits';
import type { Plugin, PluginCode } from '../../../experiment/plugins/plugin';
import { loadInSandbox } from '../../services/sandbox';

interface CodeLoader {
  /** Whatever `onLoad` throws is a refusal too. */
  load(onLoad: (plugin: Plugin) => void): Promise<void>;
  cancel(): void;
  isLoading: boolean;
  /** Why the code, as it now stands, was refused. */
  refusal?: string;
}

/** Loads the code in an editor, when its author asks. A later load takes the place of one that is under way. */
export function useCodeLoader(code: PluginCode): CodeLoader {
  const [refused, setRefused] = useState<{ source: string; message: string }>();
  const [isLoading, setLoading] = useState(false);
  const loading = useRef<AbortController>(null);
  const cancel = (): void => loading.current?.abort();
  useEffect(() => () => loading.current?.abort(), []);

  async function load(onLoad: (plugin: Plugin) => void): Promise<void> {
    cancel();
    const { signal } = (loading.current = new AbortController());
    setRefused(undefined);
    setLoading(true);
    try {
      checkLimit('pluginBytes', code.source.length, code.name);
      onLoad(await loadInSandbox(code, signal));
    } catch (error) {
      if (!signal.aborted) setRefused({ source: code.source, message: messageOf(error) });
    } finally {
      if (loading.current.signal === signal) setLoading(false);
    }
  }

  return { load, cancel, isLoading, refusal: refused?.source === code.source ? refused.message : undefined };
}
