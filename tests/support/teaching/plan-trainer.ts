import { pathToFileURL } from 'node:url';
import { COMMAND } from '../../../scripts/product';
import { spawnThread, nodePool } from '../../../src/cli/node/pool';
import { ensure } from '../../../src/core/arrays';
import { digestOf } from '../../../src/experiment/plugins/plugin';
import { runKey } from '../../../src/experiment/runs';
import { emptyRecord, reduce } from '../../../src/results/record';
import { describePlugins } from '../../../src/runtime/plugins/describe';
import { codeIn } from '../../../src/teaching/assignments/answers';

const TRAINER = new URL('node-trainer.js', pathToFileURL(COMMAND));

/** Trains steps' plans on the built command's workers, each run once. `sources` are the code that they may run. */
export function planTrainer(sources = []) {
  const paths = Object.fromEntries(sources.map((lines) => [digestOf(codeIn(lines.join('\n'))), COMMAND]));
  const pool = nodePool(2, 'wasm', paths, TRAINER);
  const trained = new Map();
  const train = (spec) =>
    ensure(trained, runKey(spec), async () => {
      let record = emptyRecord(spec);
      await pool.run({ spec, snapshotBytes: 1e7 }, undefined, (event) => (record = reduce(record, event)));
      if (record.status !== 'finished') throw new Error(record.failure);
      return record;
    });
  return {
    close: () => pool.close(),
    load: async (lines) =>
      lines && (await describePlugins(spawnThread(TRAINER, 'wasm', paths), [codeIn(lines.join('\n'))]))[0],
    runsOf: async ({ runs }) =>
      Object.fromEntries(
        await Promise.all(runs.map(async ({ name, specs }) => [name, await Promise.all(specs.map(train))])),
      ),
  };
}
