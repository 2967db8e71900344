import type { Dataset } from '../../../datasets/dataset';
import { asRecorded, datasetKindOf } from '../../../experiment/labs';
import { addDataset, loadDataset } from '../../services/datasets';
import { showingErrors, showMessage } from '../../services/messages';
import { store } from '../../state';
import { chooseData, datasetSaved } from '../../state/changes';
import { neededData } from '../../state/state';

async function choose(checksum?: string): Promise<void> {
  const { page } = store.state;
  const dataset = checksum === undefined ? undefined : await loadDataset(checksum);
  const isAwaited = dataset && neededData(store.state)?.checksum === checksum;
  if (dataset) store.adjust(datasetSaved(dataset));
  if (isAwaited) return;
  // Someone who went to another tab while it loaded stays there.
  store.open((state) => ({ ...chooseData(dataset)(state), page: state.page === page ? 'Lab' : state.page }));
}

/** Opens the link that was waiting for it, or else the Lab. With no checksum, chooses the simulated data. */
export const chooseDataset = showingErrors(choose);

export async function addAndChoose(given: Dataset): Promise<void> {
  const needs = neededData(store.state);
  const dataset = (needs && asRecorded(given, needs)) ?? given;
  await addDataset(dataset);
  if (!needs || needs.checksum === dataset.checksum) return choose(dataset.checksum);
  const why = datasetKindOf(dataset).mismatchReason;
  showMessage({
    tone: 'error',
    text: `${dataset.name} was added, but it is not the ${needs.name} that is needed. ${why}`,
  });
}
