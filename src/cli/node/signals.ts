import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** npx and `timeout` forward a signal that the process has already had, so a repeat within this time is ignored. */
const REPEAT_MS = 1000;

export class Interruption extends Error {
  /** What a shell would report. */
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`Stopped by ${signal}. Every run is saved where it stood, and the same command carries on.`);
    this.exitCode = 128 + constants.signals[signal];
  }
}

/** On SIGINT or SIGTERM, calls `stop` and throws once the work has ended. A second signal kills at once. */
export async function untilSignalled(work: () => Promise<unknown>, stop: () => void): Promise<void> {
  let caught: NodeJS.Signals | undefined;
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, listener));
  const listener = (signal: NodeJS.Signals): void => {
    caught = signal;
    setTimeout(stopListening, REPEAT_MS).unref();
    stop();
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  await work().finally(() => caught ?? stopListening());
  if (caught) throw new Interruption(caught);
}
