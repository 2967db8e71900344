import { valuesFor, type Settings, type SettingValues } from '../../../core/settings';
import type { Labelled } from './dataset';
import { drawnDigits } from './digits';
import { paintingFrom } from './painting';
import { islands, painted, spiral } from './points';

export const simulationSettings = {
  source: {
    label: 'Simulated data',
    help: 'The built-in data to learn.',
    default: 'islands',
    choices: {
      islands: 'Simulated islands',
      spiral: 'Simulated spiral',
      painted: 'Painted points',
      digits: 'Simulated digits',
    },
  },
  painting: {
    label: 'Painting',
    help: 'The painted points, as the page writes them.',
    default: '585a5c5e5g5i.b8babcbebgbi-o8oaocoeogoi.u8uaucueugui-cqeqgqiqkqmq.cvevgvivkvmv',
    text: 'points that were painted in the page',
    onlyWith: ['source', 'painted'],
    sweep: [],
  },
} satisfies Settings;

const USUAL_GROUPS = 4;
/** How many tasks each is split into, unless `tasks` says otherwise. A painting has its own number. */
export const OWN_TASKS: Partial<Record<string, number>> = { islands: USUAL_GROUPS, spiral: USUAL_GROUPS, digits: 5 };
let digits: Labelled | undefined;

export function simulate(settings: SettingValues): Labelled {
  const { source, painting } = valuesFor(simulationSettings, settings);
  if (source === 'digits') return (digits ??= drawnDigits());
  if (source === 'painted') return painted(paintingFrom(painting));
  const groups = (settings.stream === 'split' && Number(settings.tasks)) || USUAL_GROUPS;
  return (source === 'spiral' ? spiral : islands)(groups);
}
