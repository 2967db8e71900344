// Moves the Lab to a dataset with one more update. Each run goes on from where its earlier self ended.
import type { Dataset } from '../../../datasets/dataset';
import { expand } from '../../../experiment/runs';
import { checkpointAfter, runBefore, updatedExperiment } from '../../../library/trained';
import { keysOf } from '../../../persistence/archive';
import { saveDataset } from '../../services/datasets';
import { archive } from '../../services/storage';
import { store } from '../../state';
import { showInLab } from '../../state/changes';
import { checked, type Setup } from '../../state/state';

export async function learnUpdate(before: Setup, updated: Dataset): Promise<void> {
  const dataset = await saveDataset(updated);
  const experiment = updatedExperiment(before.experiment, dataset);
  // Results from a file never pass for this page's own, so those are trained from the start.
  const specs = before.keys ? [] : expand(experiment);
  const [keys, earlierKeys] = [keysOf(specs), keysOf(expand(before.experiment))];
  const snapshotsOf = await archive.snapshots.loader();
  for (const spec of specs) {
    const [key, earlier] = [keys[spec.id], earlierKeys[runBefore(before.experiment, spec).id]];
    const [record, checkpoint] = [await archive.runs.finished(earlier), await checkpointAfter(archive.runs, earlier)];
    if (!record || !checkpoint || (await archive.runs.stateOf(key))) continue;
    for (const snapshot of await snapshotsOf(earlier)) await archive.snapshots.add(key, snapshot);
    await archive.runs.saveUnfinished(key, { checkpoint, record: { ...record, spec, status: 'running', share: 0 } });
  }
  store.step(showInLab(checked(experiment, dataset)));
}
