import { tally } from '../../core/arrays';
import { InputError } from '../../core/errors';
import type { Query } from '../../core/prediction';
import { valuesFor, type SettingValues } from '../../core/settings';
import { finish } from '../../core/work';
import { busiestOf, overlapOf, sizesOf, type Profile } from '../../datasets/profile';
import type { Reader } from '../../datasets/read';
import { namedRowsIn } from '../../io/named-columns';
import type { ReadRequest } from '../../io/options';
import type { Source } from '../../io/sources';
import { asRecorded } from './data/as-recorded';
import { buildCorpus, corpusSettings } from './data/corpus';
import { SOCIAL_ROLES, type SocialDataset } from './data/dataset';
import { socialFrom } from './data/read';
import { asUpdateOf } from './data/updates';
import { wordsOf } from './data/words';

async function profile(dataset: SocialDataset, settings: SettingValues): Promise<Profile> {
  const { tasks, examples, notices } = await finish(buildCorpus(dataset, valuesFor(corpusSettings, settings)));
  const side = examples.some(({ intents }) => intents.length > 0) ? 'intents' : 'reactions';
  const flagged = new Set(dataset.flagged);
  const answers = dataset.domains.flatMap(({ events }) => events.flatMap((event) => event[side]));
  return {
    tasks: sizesOf(tasks),
    overlaps: {
      words: overlapOf(tasks, (event) => wordsOf(examples[event].text)),
      [side]: overlapOf(tasks, (event) => examples[event][side]),
    },
    busiest: { kind: `Commonest ${side}`, counts: busiestOf([...tally(answers.filter((text) => !flagged.has(text)))]) },
    notices,
    cut: 'two tasks a domain, by motive',
  };
}

async function read(
  sources: Source[],
  request: ReadRequest,
  earlier?: SocialDataset,
): Promise<SocialDataset | undefined> {
  const dataset = await socialFrom(sources, request, earlier);
  if (!dataset && earlier) throw new InputError('These files hold no social events, paraphrases or test sets.');
  if (dataset && (request.options.from || request.options.to))
    throw new InputError('Social events have no times, so they take no range.');
  const { checksum } = request;
  if (!dataset || !checksum || dataset.checksum === checksum) return dataset;
  return asRecorded(dataset, { name: dataset.name, checksum }) ?? dataset;
}

async function readUpdate(sources: Source[], request: ReadRequest, learned: SocialDataset): Promise<SocialDataset> {
  const update = await read(sources, request);
  if (!update) throw new InputError('These files hold no social events.');
  return asUpdateOf(learned, update);
}

async function readQueries(sources: Source[]): Promise<Query[]> {
  return (await namedRowsIn(sources, { needed: ['event'] })).map(({ cells, where }) => ({ text: cells.event, where }));
}

export default { roles: SOCIAL_ROLES, read, readUpdate, readQueries, profile } satisfies Reader<SocialDataset>;
