// Social events that come after a model has been trained. Each update is one more task.
import { concatIds, sum, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import { PARTS } from '../../../core/learner';
import { count } from '../../../core/text';
import type { Corpus } from './corpus';
import { checkHasEvents, type SocialDataset } from './dataset';

const eventsIn = ({ domains }: SocialDataset): number => sum(domains.map(({ events }) => events.length));

/** Leaves out the events that the model's data has, or it might be tested on what it was trained on. */
export function asUpdateOf(learned: SocialDataset, given: SocialDataset): SocialDataset {
  checkHasEvents(given);
  const earlier = [learned, ...(learned.updates ?? [])].flatMap(({ domains }) => domains);
  const known = new Set(earlier.flatMap(({ events }) => events.map(({ text }) => text)));
  const domains = given.domains
    .map((domain) => ({ ...domain, events: domain.events.filter(({ text }) => !known.has(text)) }))
    .filter(({ events }) => events.length > 0);
  if (domains.length === 0) throw new InputError(`Every event in ${given.name} is in the model's data already.`);
  const repeated = eventsIn(given) - eventsIn({ ...given, domains });
  const notice = `${given.name} overlaps the model's data: ${count(repeated, 'event')} that it has already will be left out.`;
  return { ...given, domains, notices: [...given.notices, ...(repeated > 0 ? [notice] : [])] };
}

/** An update's own corpus follows the earlier examples, and its tasks become one. */
export function followedBy(earlier: Corpus, added: Corpus, name: string): Corpus {
  const moved = (ids: Ids): Ids => ids.map((id) => earlier.examples.length + id);
  const [train, valid, test] = PARTS.map((part) => moved(concatIds(added.tasks.map((task) => task[part]))));
  const domain = [...new Set(added.tasks.map((task) => task.domain))].join(' + ');
  const clusters = added.tasks.flatMap((task) => task.clusters);
  return {
    ...earlier,
    examples: [
      ...earlier.examples,
      ...added.examples.map((each) => ({ ...each, pool: earlier.pools.length + each.pool })),
    ],
    tasks: [...earlier.tasks, { name, domain, clusters, train, valid, test }],
    pools: [...earlier.pools, ...added.pools.map(moved)],
    totalEvents: earlier.totalEvents + added.totalEvents,
    notices: [...earlier.notices, ...added.notices.map((notice) => `In ${name}: ${notice}`)],
  };
}
