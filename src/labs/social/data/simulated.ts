// Three invented domains, in which who acts decides why. They know nothing of the strategies.
import { Random } from '../../../core/random';
import { Collection } from './collection';
import type { SocialDataset } from './dataset';

export const SIMULATED_SOCIAL_NAME = 'Simulated society';

/** A slash separates two wordings of one thing. */
interface SimulatedDomain {
  /** Two of one status, then two of another. */
  roles: string[];
  motives: Record<string, string>;
  /** An action, then the motive and feeling for each status. They come in look-alike pairs that share a verb. */
  deeds: [string, string, string][];
}

const DOMAINS: Record<string, SimulatedDomain> = {
  School: {
    roles: ['student/pupil', 'trainee/apprentice', 'teacher/instructor', 'tutor/coach'],
    motives: {
      pass: 'to pass exams/to pass with honours',
      teach: 'to teach better/to teach something new',
      friends: 'to make friends/to be with friends',
      save: 'to save money/to save for later',
      win: 'to win praise/to win a prize',
    },
    deeds: [
      ['takes course/attends class', 'pass nervous', 'teach curious'],
      ['takes bus/rides transit', 'friends glad', 'save tired'],
      ['runs experiment/tests theory', 'pass curious', 'win proud'],
      ['runs race/jogs laps', 'win proud', 'friends tired'],
      ['writes essay/drafts paper', 'pass tired', 'win nervous'],
      ['writes budget/plans spending', 'save nervous', 'save bored'],
      ['joins club/enters society', 'friends glad', 'teach proud'],
      ['joins queue/waits turn', 'save bored', 'friends bored'],
      ['reads novel/studies fiction', 'pass bored', 'teach glad'],
      ['reads speech/delivers address', 'win nervous', 'teach proud'],
    ],
  },
  Harbour: {
    roles: ['sailor/mariner', 'deckhand/crewman', 'merchant/trader', 'broker/dealer'],
    motives: {
      home: 'to get home/to reach home early',
      profit: 'to turn a profit/to share the profit',
      safe: 'to stay safe/to keep everyone safe',
      world: 'to see the world/to travel the world',
      family: 'to feed the family/to support the family',
    },
    deeds: [
      ['takes ferry/boards boat', 'home relieved', 'world hopeful'],
      ['takes stock/counts goods', 'safe tired', 'profit proud'],
      ['drops anchor/moors ship', 'home tired', 'safe relieved'],
      ['drops price/offers discount', 'family afraid', 'profit restless'],
      ['catches fish/nets cod', 'family proud', 'profit hopeful'],
      ['catches thief/stops robber', 'safe afraid', 'safe proud'],
      ['raises sail/hoists canvas', 'world restless', 'home afraid'],
      ['raises funds/finds backers', 'world hopeful', 'family relieved'],
      ['watches tide/observes sea', 'home restless', 'world afraid'],
      ['watches market/follows trade', 'family hopeful', 'profit tired'],
    ],
  },
  Clinic: {
    roles: ['patient/invalid', 'resident/inpatient', 'doctor/physician', 'nurse/carer'],
    motives: {
      recover: 'to recover fast/to recover fully',
      cause: 'to find the cause/to treat the cause',
      comfort: 'to comfort someone/to bring comfort',
      rules: 'to follow the rules/to obey the rules',
      rest: 'to rest a while/to get some rest',
    },
    deeds: [
      ['takes pill/swallows tablet', 'recover relieved', 'rest tired'],
      ['takes notes/keeps records', 'cause worried', 'rules calm'],
      ['gives sample/provides specimen', 'cause sore', 'rules worried'],
      ['gives advice/offers guidance', 'comfort grateful', 'comfort calm'],
      ['checks pulse/measures heartbeat', 'recover worried', 'cause calm'],
      ['checks rota/consults timetable', 'rules calm', 'rest relieved'],
      ['changes bandage/replaces dressing', 'recover sore', 'comfort grateful'],
      ['changes ward/moves rooms', 'rest relieved', 'rules tired'],
      ['calls surgeon/phones specialist', 'recover grateful', 'cause worried'],
      ['calls relative/rings cousin', 'comfort tired', 'rest sore'],
    ],
  },
};

/** These do not affect the answers. They make many events from one action. */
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

/** The words that the simulated events are made of. */
export function societyWords(): { domains: { name: string; roles: string[]; deeds: string[] }[]; occasions: string[] } {
  const first = (entry: string): string => wording(0, entry);
  const domains = Object.entries(DOMAINS).map(([name, { roles, deeds }]) => ({
    name,
    roles: roles.map(first),
    deeds: deeds.map(([action]) => first(action)),
  }));
  return { domains, occasions: OCCASIONS.map(first).filter(Boolean) };
}

let world: SocialDataset | undefined;

/** The world is the same for every seed. */
export function simulateSocialEvents(): SocialDataset {
  if (world) return world;
  const collection = new Collection();
  const random = new Random('simulated social events');
  for (const [domain, { roles, motives, deeds }] of Object.entries(DOMAINS)) {
    for (const [who, role] of roles.entries()) {
      for (const [action, ...byStatus] of deeds) {
        for (const occasion of OCCASIONS) {
          const usual = random.float() < NOISE_SHARE ? random.pick(deeds)[1] : byStatus[who >> 1];
          const [motive, feeling] = usual.split(' ');
          collection.add(domain, {
            role: wording(0, role),
            event: wording(0, action, occasion),
            intents: motives[motive].split('/'),
            reactions: [feeling],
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
