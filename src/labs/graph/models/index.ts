import { cached, Registry } from '../../../core/registry';
import { valuesFor, type Settings, type SettingValues } from '../../../core/settings';
import type { Model } from './model';

export const models = new Registry<Model>('model');

// A folder here is registered by the default export of its index.ts. RE-NET is listed first.
const found = Object.values(import.meta.glob<Model>('./*/index.ts', { eager: true, import: 'default' }));
for (const model of found.sort((a, b) => Number(b.name === 'renet') - Number(a.name === 'renet'))) models.add(model);

export const modelChoice = cached(() => {
  const choices = Object.fromEntries(
    models.all.filter(({ untrained }) => !untrained).map(({ name, title }) => [name, title]),
  );
  return {
    model: { label: 'Model', help: 'The network that learns, and forgets.', default: 'renet', choices },
  } satisfies Settings;
});

export const modelOf = (settings: SettingValues): Model =>
  models.find(String(valuesFor(modelChoice(), settings).model)) as Model;
