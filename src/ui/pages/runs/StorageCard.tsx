import { useEffect, useState, type JSX } from 'react';
import { bytesInWords } from '../../../core/text';
import { showingErrors, showSuccess, showWarning } from '../../services/messages';
import { ownModels, removeModel } from '../../services/own-models';
import { clearCaches, modelsUsed, useStorage, warningOf } from '../../services/storage';

const ABOUT_CACHES =
  'Clear the caches? They hold downloaded models, encoded texts, the runs of lessons, and the weights that probes ask. Your datasets, your experiments and the models that you loaded from folders stay.';

async function measure(): Promise<StorageEstimate & { isPersistent: boolean }> {
  return { ...(await navigator.storage.estimate()), isPersistent: await navigator.storage.persisted() };
}

export function StorageCard(): JSX.Element {
  const [usage, setUsage] = useState<Awaited<ReturnType<typeof measure>>>();
  const { historyRevision, fault: latest } = useStorage();
  const [models, setModels] = useState<string[]>([]);
  const refresh = (): void => {
    measure().then(setUsage, () => undefined);
    modelsUsed()
      .then(ownModels)
      .then(setModels, () => undefined);
  };
  const remove = showingErrors(async (model: string) => {
    if (!confirm(`Remove ${model} from this browser? Your own folder is not touched.`)) return;
    await removeModel(model);
    refresh();
  });
  useEffect(refresh, [historyRevision]);

  const persist = showingErrors(async () => {
    if (await navigator.storage.persist()) refresh();
    else showWarning('The browser declined. It often agrees once the page is bookmarked. Save what matters to a file.');
  });
  const clear = showingErrors(async () => {
    if (!confirm(ABOUT_CACHES)) return;
    await clearCaches();
    refresh();
    showSuccess('The caches are cleared.');
  });
  return (
    <section className="run-controls storage" aria-label="Storage">
      <p className="help">
        {usage?.quota
          ? `The lab uses ${bytesInWords(usage.usage ?? 0)} of the ${bytesInWords(usage.quota)} that this browser allows it. `
          : 'This browser does not say how much storage the lab uses. '}
        {latest
          ? warningOf(latest)
          : usage?.isPersistent
            ? 'It is kept until you delete it.'
            : 'The browser may clear it when space is short, and Safari does after seven days with no visit. Save what matters to a file.'}
      </p>
      {models.map((model) => (
        <button key={model} onClick={() => remove(model)}>
          Remove the model {model}
        </button>
      ))}
      <div className="row wrap">
        {usage && !usage.isPersistent && <button onClick={persist}>Ask to keep it</button>}
        <button onClick={clear}>Clear caches</button>
      </div>
    </section>
  );
}
