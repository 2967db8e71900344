// Typed calls to a worker, over Comlink.
import { wrap, type Endpoint } from 'comlink';

/** A worker as its host made it: a Web Worker in the page, a worker thread in the command. */
export interface Thread {
  endpoint: Endpoint;
  onCrash(listener: (error: Error) => void): void;
  terminate(): void;
}

type AnyService = Record<string, (...args: unknown[]) => unknown>;

type Call<Service> = {
  [Name in keyof Service]: Service[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Connection<Service> {
  call: Call<Service>;
  /** False once the worker has crashed or been closed. */
  readonly alive: boolean;
  readonly isBusy: boolean;
  /** Calls that are under way are rejected with `reason`. */
  close(reason?: Error): void;
}

/** An object on which calling any method calls `invoke` with that method's name and arguments. */
export function forwardingTo<Methods>(invoke: (name: string, args: unknown[]) => unknown): Methods {
  const method =
    (name: string) =>
    (...args: unknown[]) =>
      invoke(name, args);
  return new Proxy({}, { get: (_, name: string) => method(name) }) as Methods;
}

/** Comlink's calls never settle if the worker dies. Calls through this connection are rejected instead. */
export function connect<Service>(thread: Thread): Connection<Service> {
  const remote = wrap<AnyService>(thread.endpoint);
  const pending = new Set<(error: Error) => void>();
  let closedBy: Error | undefined;
  const end = (error: Error): void => {
    closedBy ??= error;
    thread.terminate();
    for (const reject of pending) reject(closedBy);
  };
  thread.onCrash(end);
  const invoke = (name: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (closedBy) return reject(closedBy);
      pending.add(reject);
      void remote[name](...args)
        .then(resolve, reject)
        .finally(() => pending.delete(reject));
    });
  return {
    call: forwardingTo(invoke),
    get alive() {
      return !closedBy;
    },
    get isBusy() {
      return pending.size > 0;
    },
    close: (reason = new Error('The worker was closed.')) => end(reason),
  };
}

/** Queues calls on a service, so that they never overlap. */
export function oneAtATime<Service extends object>(service: Service): Service {
  let queue: Promise<unknown> = Promise.resolve();
  return forwardingTo((name, args) => {
    const result = queue.then(() => (service as AnyService)[name](...args));
    queue = result.catch(() => undefined);
    return result;
  });
}
