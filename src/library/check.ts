// Tries a plug-in on short runs, to find what it gets wrong.
import { isInputError, messageOf } from '../core/errors';
import { amend, firstExperiment, withPlugins, type Changes } from '../experiment/experiment';
import type { Lab } from '../experiment/lab';
import { labOf, labs } from '../experiment/labs';
import { namesIn, type Plugin } from '../experiment/plugins/plugin';
import { expand, type RunSpec } from '../experiment/runs';
import { settingsOf } from '../experiment/settings';
import type { Checkpoint } from '../results/record';
import { connect, type Connection, type Thread } from '../runtime/threads';
import type { Trainer } from '../runtime/trainer';

export interface Finding {
  /** A method or a model, and the lab that it was tried in. */
  subject: string;
  fault?: string;
  remark?: string;
}

const SHORT = { epochs: 2, curvePoints: 0, keepEpoch: 'last' };
/** A prime, so that the pauses fall at different places in the epochs. */
const STEPS_BETWEEN_PAUSES = 7;
const MOST_SILENT_SECONDS = 60;

/** A short run on a lab's simulated data. If the lab's first settings do not suit, it tries each choice among the main ones. */
function shortRun(lab: Lab, plugin: Plugin, strategy: string, settings: Changes['settings'] = {}): RunSpec | undefined {
  const start = withPlugins(firstExperiment({ lab: lab.name }), [plugin]);
  const choices = (lab.mainSettings ?? []).flatMap((key) => {
    const setting = settingsOf(lab)[key];
    return 'choices' in setting ? Object.keys(setting.choices).map((choice) => ({ [key]: choice })) : [];
  });
  for (const choice of [{}, ...choices]) {
    try {
      return expand(amend(start, { strategies: [strategy], settings: { ...SHORT, ...choice, ...settings } }))[0];
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
  return undefined;
}

/** The weights that a run ends with, as text. With `pauses`, it is saved and begun anew every few steps. */
async function ending({ call: trainer, close }: Connection<Trainer>, spec: RunSpec, pauses = false): Promise<string> {
  const job = { spec, weightBytes: Infinity, stepsPerFrame: pauses ? STEPS_BETWEEN_PAUSES : undefined };
  const silent = new Error(`It was stopped after ${MOST_SILENT_SECONDS} s in one call. Is there an endless loop?`);
  let from: Checkpoint | undefined;
  await trainer.begin(job);
  for (;;) {
    const timer = setTimeout(close, 1000 * MOST_SILENT_SECONDS, silent);
    const update = await trainer.advance().finally(() => clearTimeout(timer));
    if (update?.weights) return update.weights.join();
    // Work that is cut off is done again, so a pause comes only after a step.
    if (!pauses || update?.progress.steps === from?.saved.state.steps) continue;
    from = (await trainer.advance(true))?.checkpoint;
    await trainer.begin({ ...job, from });
  }
}

async function findingFor(spec: RunSpec, spawn: () => Thread): Promise<Omit<Finding, 'subject'>> {
  const worker = connect<Trainer>(spawn());
  try {
    await worker.call.start('wasm');
    const whole = await ending(worker, spec);
    if ((await ending(worker, spec, true)) !== whole) {
      const fault =
        (await ending(worker, spec)) === whole
          ? 'Its result changes when the run is paused and resumed. Keep nothing outside `kept`, and change `kept` only by returning a new one.'
          : 'Its result changes from one run to the next. Draw random numbers only from `random` and `taskRandom`.';
      return { fault };
    }
    const isIdle =
      spec.strategy !== 'ft' &&
      spec.settings.epochs !== 0 &&
      (await ending(worker, { ...spec, strategy: 'ft' })) === whole;
    return isIdle ? { remark: 'With these settings it ends with the same weights as ft.' } : {};
  } catch (error) {
    return { fault: messageOf(error) };
  } finally {
    worker.close();
  }
}

/** Each method is tried in every lab that it can run in, and each model in its own. */
export async function* checkPlugin(plugin: Plugin, spawn: () => Thread): AsyncGenerator<Finding> {
  for (const name of namesIn(plugin)) {
    // An untrained model is a baseline, and is chosen as a strategy.
    const isModel = plugin.models.some((model) => model.name === name && !model.untrained);
    for (const { name: labName } of labs.all) {
      const lab = labOf({ lab: labName, plugins: [plugin] });
      if (isModel && !lab.models) continue;
      const spec = isModel ? shortRun(lab, plugin, 'ft', { [lab.modelKey]: name }) : shortRun(lab, plugin, name);
      if (spec) yield { subject: `${name} in the ${labName} lab`, ...(await findingFor(spec, spawn)) };
    }
  }
}
