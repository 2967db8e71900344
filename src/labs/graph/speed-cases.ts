import type { SpeedCase } from '../../experiment/lab';
import { randomEvents } from './data/random-events';

const ENTITIES = { playground: 200, classroom: 500, 'icews-m': 7128 };
const EVENTS = 50_000;

export const speedCases = Object.entries(ENTITIES).map(([preset, entities]): SpeedCase => ({
  name: `RE-NET as in ${preset}, ${entities.toLocaleString('en')} entities`,
  preset,
  settings: { window: 'equal' },
  dataset: () => randomEvents(entities, EVENTS),
}));
