// An invented world whose news moves from region to region. It knows nothing of the strategies.
import { Random } from '../../../core/random';
import type { Settings } from '../../../core/settings';
import { MONTH_NAMES } from '../../../io/calendar';
import { toDataset, type GraphDataset } from './graph';

export const SIMULATED_NAME = 'Simulated world';

export const simulationSettings = {
  shift: {
    label: 'Shift',
    sweep: [0, 0.5, 0.9, 1],
    help: "The share of a month's events that come from that month's region.",
    default: 0.9,
    min: 0,
    max: 1,
    stops: Array.from({ length: 11 }, (_, i) => i / 10),
  },
} satisfies Settings;

// Each region's actors begin with its own letter, so a region can be told from a name.
const REGIONS = [
  ['Av', 'Ald', 'Ash', 'Arn', 'Amb', 'Ast'],
  ['Br', 'Bel', 'Bor', 'Bran', 'Bask', 'Byr'],
  ['Cor', 'Cal', 'Cres', 'Cad', 'Cen', 'Cov'],
  ['Dor', 'Dal', 'Dun', 'Drav', 'Del', 'Dask'],
  ['Esk', 'Eld', 'Emb', 'Erv', 'Est', 'Ev'],
];
const ENDINGS = ['el', 'oria', 'umar', 'ith'];
const RELATIONS = [
  'signs treaty with',
  'trades with',
  'visits',
  'praises',
  'accuses',
  'sends aid to',
  'sanctions',
  'negotiates with',
];

const ACTORS_A_REGION = 24;
const STORYLINES_A_REGION = 150;
const EVENTS_A_MONTH = 3000;
const DAYS_A_MONTH = 30;
const LOCAL_SHARE = 0.7;
const NOISE_SHARE = 0.1;

const actors = REGIONS.flatMap((stems) => stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)));

function storylinesOf(region: number): number[][] {
  const random = new Random('storylines', region);
  const local = (): number => region * ACTORS_A_REGION + random.below(ACTORS_A_REGION);
  return Array.from({ length: STORYLINES_A_REGION }, () => {
    const subject = local();
    const isLocal = random.float() < LOCAL_SHARE;
    let object = subject;
    while (object === subject) object = isLocal ? local() : random.below(actors.length);
    return [subject, random.below(RELATIONS.length), object];
  });
}

function monthName(month: number): string {
  return MONTH_NAMES[month % 12] + (month < 12 ? '' : `, year ${Math.floor(month / 12) + 1}`);
}

/** The world is the same for every seed. After the last region, the news returns to the first. */
export function simulateEvents(months: number, shift: number): GraphDataset {
  const storylines = REGIONS.map((_, region) => storylinesOf(region));
  const count = months * EVENTS_A_MONTH;
  const [subjects, relations, objects] = [0, 1, 2].map(() => new Uint32Array(count));
  const times = new Float64Array(count);
  const random = new Random('simulated events');
  const drawStoryline = random.weighted(storylines[0].map((_, rank) => 1 / Math.sqrt(rank + 1)));
  for (let event = 0; event < count; event++) {
    const month = Math.floor(event / EVENTS_A_MONTH);
    const region = random.float() < shift ? month % REGIONS.length : random.below(REGIONS.length);
    [subjects[event], relations[event], objects[event]] = storylines[region][drawStoryline()];
    if (random.float() < NOISE_SHARE) objects[event] = random.below(actors.length);
    times[event] = month * DAYS_A_MONTH + (event % DAYS_A_MONTH);
  }
  const windowNames = Array.from({ length: months }, (_, month) => monthName(month));
  return toDataset(
    { subjects, relations, objects, times, entityNames: actors, relationNames: RELATIONS, clock: 'steps' },
    { name: SIMULATED_NAME, skipped: 0, notices: [], windowNames },
  );
}
