// Where the page runs plug-ins. A worker at a data: address has no origin, so the lab's storage is closed to it.
// It takes the policy of the page that made it, and sandbox.html's allows no request.
import { create } from 'zustand';
import scriptUrl from '../../../dist/sandbox/sandbox.js?url';
import { SANDBOX_PAGE } from '../../core/content-security';
import { InputError, messageOf } from '../../core/errors';
import { digestOf, type Plugin, type PluginCode } from '../../experiment/plugins/plugin';
import type { Thread } from '../../runtime/threads';
import { readStored, writeStored } from './web-storage';

const MOST_APPROVALS = 500;

/** The digests of the code that this person has run or approved. */
export const useApproved = create(() => ({ digests: readStored<string[]>('approved code') ?? [] }));

export const isApproved = (code: PluginCode, { digests } = useApproved.getState()): boolean =>
  digests.includes(digestOf(code));

export function approve(all: PluginCode[]): void {
  const earlier = [...(readStored<string[]>('approved code') ?? []), ...useApproved.getState().digests];
  const digests = [...new Set([...all.map(digestOf), ...earlier])].slice(0, MOST_APPROVALS);
  useApproved.setState({ digests });
  writeStored('approved code', digests);
}

/** It goes on only if the browser has cut it off, which it learns from a request that the policy must refuse. */
const BOOTSTRAP = `onmessage = async ({ data, ports }) => {
  onmessage = null;
  const isOpen = await fetch(URL.createObjectURL(new Blob())).then(() => true, () => false);
  if (isOpen || origin !== 'null') return postMessage('this browser does not cut it off from the network and from storage');
  try {
    (0, eval)(data);
    dispatchEvent(new MessageEvent('message', { ports }));
  } catch (error) {
    postMessage(String(error));
  }
}`;

async function load(): Promise<{ SandboxedWorker: typeof Worker; script: string }> {
  const frame = Object.assign(document.createElement('iframe'), { src: `./${SANDBOX_PAGE}`, hidden: true });
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
  document.body.append(frame);
  const [response] = await Promise.all([fetch(scriptUrl), loaded]);
  if (!response.ok || frame.contentDocument?.title !== 'Sandbox') throw new Error('its files could not be loaded');
  return { SandboxedWorker: (frame.contentWindow as typeof window).Worker, script: await response.text() };
}

let loading: ReturnType<typeof load> | undefined;

function start(): Thread {
  const { port1, port2 } = new MessageChannel();
  const starting = (loading ??= load()).then(({ SandboxedWorker, script }) => {
    const worker = new SandboxedWorker(`data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`);
    worker.postMessage(script, [port2]);
    return worker;
  });
  const crash = new Promise<string>((resolve) => {
    starting.then(
      (worker) => {
        worker.addEventListener('message', ({ data }) => resolve(String(data)));
        worker.addEventListener(
          'error',
          (event) => (event.preventDefault(), resolve(event.message ?? 'it could not be started')),
        );
      },
      // The network may come back.
      (error: unknown) => ((loading = undefined), resolve(messageOf(error))),
    );
  });
  return {
    endpoint: port1,
    onCrash: (listener) =>
      void crash.then((cause) => listener(new InputError(`The sandbox for plug-ins stopped: ${cause}.`))),
    terminate: () =>
      void starting.then(
        (worker) => worker.terminate(),
        () => undefined,
      ),
  };
}

/** Workers that have started and run no code yet, so that an edit does not wait for one. */
const spares: Thread[] = [];

export function prepareSandboxes(count: number): void {
  while (spares.length < count) spares.push(start());
  for (const spare of spares.splice(count)) spare.terminate();
}

/** Every plug-in that the page runs passes through here. */
export function spawnSandbox(all: PluginCode[]): Thread {
  const stranger = all.find((code) => !isApproved(code));
  if (stranger && !stranger.source)
    throw new InputError(`${stranger.name} was run elsewhere, so it cannot be trained here.`);
  if (stranger) throw new InputError(`The code of ${stranger.name} has not been approved, so it is not run.`);
  return spares.shift() ?? start();
}

/** For code that this person has just chosen to run. It approves the code, and finds what that defines. */
export async function loadInSandbox(code: PluginCode, signal?: AbortSignal): Promise<Plugin> {
  const { describePlugins } = await import('../../runtime/plugins/describe');
  signal?.throwIfAborted();
  approve([code]);
  return (await describePlugins(spawnSandbox([code]), [code], signal))[0];
}
