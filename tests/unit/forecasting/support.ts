import { Random } from '../../../src/core/random';
import { memoryStore } from '../../../src/core/store';
import { amend, onDataset, presetExperiment } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { readDataset, readUpdate } from '../../../src/labs/readers';
import { trainAll } from '../../../src/library/train';
import { askerOf, resolveUpdate } from '../../../src/library/trained';
import { RunStore } from '../../../src/persistence/run-store';
import { given, lines } from '../../support/files';
import { inProcessPool } from '../../support/in-process';

export const readAny = (files, options = {}) => readDataset(given(files), { options });

/** Events of 2014 as subject, relation, object and date. Each month brings new actors, and June a new relation. */
export function eventsIn(...months) {
  return months.flatMap((month) => {
    const random = new Random('events', month);
    return Array.from({ length: 60 }, (_, i) => {
      const subject = random.below(6 + 2 * month);
      const object = random.float() < 0.7 ? (subject + 1) % (6 + 2 * month) : random.below(6 + 2 * month);
      const relation = ['meets', 'helps', 'blames'][random.below(month < 6 ? 2 : 3)];
      return [`Actor ${subject}`, relation, `Actor ${object}`, `2014-0${month}-${10 + (i % 15)}`];
    });
  });
}

export const table = (events) => lines([['subject', 'relation', 'object', 'date'], ...events], ',');

export const SMALL = { dim: 4, countUnits: 4, history: 2, epochs: 1, batch: 16, buffer: 12, curvePoints: 1 };

async function trainedOn({ experiment, dataset, startOf }) {
  const [{ pool, jobs }, specs] = [inProcessPool(1), expand(experiment)];
  const runs = new RunStore(memoryStore(), { prefix: '', nameOf: String, keyOf: String });
  const job = { weightBytes: Infinity, defersMeasurements: true };
  const failures = await trainAll(specs, 1, { pool, runs, dataset, startOf, job, control: { order: 'run' }, say() {} });
  pool.close();
  if (failures.length > 0) throw new Error(failures[0].message);
  const [{ id }] = specs;
  return { experiment, dataset, runs, jobs, record: await runs.finished(id), weights: await runs.weights(id) };
}

export function trained(preset, strategy, settings, dataset) {
  const experiment = amend(presetExperiment(preset), { strategies: [strategy], settings });
  return trainedOn({ experiment: dataset ? onDataset(experiment, dataset) : experiment, dataset });
}

export async function updated(earlier, files) {
  const read = (learned) => readUpdate(given(files), { options: {} }, learned);
  return trainedOn(await resolveUpdate(earlier, { plugins: [], read, say() {} }));
}

/** The same runs on the same data, with no state to go on from. */
export const fromTheStart = ({ experiment, dataset }) => trainedOn({ experiment, dataset });

export async function asked(model, query, top) {
  const { pool } = inProcessPool(1);
  const ask = await askerOf(model, expand(model.experiment)[0], pool, []);
  return (await ask([query], top).finally(() => pool.close()))[0];
}
