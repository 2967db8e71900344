// Three invented domains, in which who acts decides why. They know nothing of the strategies.
import { Random } from '../../core/random';
import { Collection } from './collection';
import type { SocialDataset } from './dataset';

export const SIMULATED_SOCIAL_NAME = 'Simulated social world';

/** Each entry is a wording and then its paraphrase, parted by a slash. */
interface Setting {
  /** The first two share their motives and feelings, and so do the last two. */
  roles: string[];
  /** In pairs of look-alikes, which share a verb and mean something else. */
  actions: string[];
  motives: string[];
  feelings: string[];
}

const DOMAINS: Record<string, Setting> = {
  School: {
    roles: ['student/pupil', 'trainee/apprentice', 'teacher/instructor', 'tutor/coach'],
    actions: [
      'takes course/attends class',
      'takes bus/rides transit',
      'runs experiment/tests theory',
      'runs race/jogs laps',
      'writes essay/drafts paper',
      'writes cheque/pays fee',
      'joins club/enters society',
      'joins wires/solders cables',
      'reads novel/studies fiction',
      'reads gauge/checks meter',
    ],
    motives: [
      'to pass exams/to pass with honours',
      'to teach better/to teach something new',
      'to make friends/to be with friends',
      'to save money/to save for later',
      'to win praise/to win a prize',
    ],
    feelings: ['curious', 'proud', 'nervous', 'bored', 'glad', 'tired'],
  },
  Harbour: {
    roles: ['sailor/mariner', 'deckhand/crewman', 'merchant/trader', 'broker/dealer'],
    actions: [
      'takes ferry/boards boat',
      'takes stock/counts goods',
      'drops anchor/moors ship',
      'drops price/offers discount',
      'catches fish/nets cod',
      'catches thief/stops robber',
      'raises sail/hoists canvas',
      'raises funds/finds backers',
      'watches tide/observes sea',
      'watches market/follows trade',
    ],
    motives: [
      'to get home/to reach home early',
      'to turn a profit/to share the profit',
      'to stay safe/to keep everyone safe',
      'to see the world/to travel the world',
      'to feed the family/to support the family',
    ],
    feelings: ['hopeful', 'proud', 'afraid', 'restless', 'relieved', 'tired'],
  },
  Clinic: {
    roles: ['patient/invalid', 'visitor/guest', 'doctor/physician', 'nurse/carer'],
    actions: [
      'takes pill/swallows tablet',
      'takes notes/keeps records',
      'gives blood/donates plasma',
      'gives advice/offers guidance',
      'checks pulse/measures heartbeat',
      'checks rota/consults timetable',
      'changes bandage/replaces dressing',
      'changes ward/moves rooms',
      'calls surgeon/phones specialist',
      'calls taxi/orders cab',
    ],
    motives: [
      'to recover fast/to recover fully',
      'to find the cause/to treat the cause',
      'to comfort someone/to bring comfort',
      'to follow the rules/to obey the rules',
      'to rest a while/to get some rest',
    ],
    feelings: ['calm', 'grateful', 'worried', 'sore', 'relieved', 'tired'],
  },
};

/** They change nothing, and make many events of one deed. */
const OCCASIONS = [
  '/',
  'today/this day',
  'again/once more',
  'at dawn/at sunrise',
  'at night/after dark',
  'alone/unaided',
  'in spring/in April',
  'in winter/in January',
  'quickly/in haste',
  'at last/finally',
  'quietly/in silence',
  'twice/two times',
];

const NOISE_SHARE = 0.05;

const wording = (which: number, ...entries: string[]): string =>
  entries
    .map((entry) => entry.split('/')[which])
    .join(' ')
    .trim();

let world: SocialDataset | undefined;

/** The world is the same for every seed. */
export function simulateSocialEvents(): SocialDataset {
  if (world) return world;
  const collection = new Collection();
  const random = new Random('simulated social events');
  const mostly = (entries: string[], usual: number): string =>
    random.float() < NOISE_SHARE ? random.pick(entries) : entries[usual % entries.length];
  for (const [domain, { roles, actions, motives, feelings }] of Object.entries(DOMAINS)) {
    for (const [who, role] of roles.entries()) {
      for (const [what, action] of actions.entries()) {
        const group = who >> 1;
        for (const occasion of OCCASIONS) {
          collection.add(domain, {
            role: wording(0, role),
            event: wording(0, action, occasion),
            intents: mostly(motives, what + group * (1 + (what >> 2))).split('/'),
            reactions: [mostly(feelings, what + 3 * group)],
            paraphrases: [wording(1, role, action, occasion)],
          });
        }
        // Pairs that say nothing of motives, for pre-training.
        collection.pairs.push([wording(0, role, action), wording(1, role, action)]);
      }
    }
  }
  return (world = collection.toDataset(SIMULATED_SOCIAL_NAME, [], () => false));
}
