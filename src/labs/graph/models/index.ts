import { valuesFor, type ChoiceSetting, type SettingValues } from '../../../core/settings';
import type { Model } from './model';

/** The default export of each folder's index.ts. RE-NET is listed first. */
export const builtInModels = Object.values(
  import.meta.glob<Model>('./*/index.ts', { eager: true, import: 'default' }),
).sort((a, b) => Number(b.name === 'renet') - Number(a.name === 'renet'));

export function modelChoice(models: Model[]): { model: ChoiceSetting } {
  const choices = Object.fromEntries(
    models.filter(({ untrained }) => !untrained).map(({ name, title }) => [name, title]),
  );
  return { model: { label: 'Model', help: 'The network that learns, and forgets.', default: 'renet', choices } };
}

export function modelOf(settings: SettingValues, models = builtInModels): Model {
  const { model } = valuesFor(modelChoice(models), settings);
  return models.find(({ name }) => name === model) as Model;
}
