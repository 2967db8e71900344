// Turns ranks into scores: of all the queries, and of kinds of event apart.
import { flatten } from '../../../clustering/vectors';
import type { Ids } from '../../../core/arrays';
import type { Scores } from '../../../core/learner';
import { valuesFor, type SettingValues } from '../../../core/settings';
import { eventsOf, type Stream } from '../data/stream';
import { countsByTask, worldSettings } from './open-world';
import { OBJECT, SUBJECT, type End } from './queries';
import { scoresOf, type RankingLearner } from './ranking-learner';

export const SPLIT_METRICS = {
  known_mrr: 'MRR on known entities',
  new_mrr: 'MRR on new entities',
  repeated_mrr: 'MRR on repeated events',
  novel_mrr: 'MRR on new events',
  common_mrr: 'MRR on common entities',
  rare_mrr: 'MRR on rare entities',
};

/** An event is rare if one of its entities has been in fewer than this many before. */
const FEWEST_IF_COMMON = 10;

/** Two metrics, and for each event the place of the one that it counts for. */
interface Split {
  metrics: (keyof typeof SPLIT_METRICS)[];
  kinds: Uint8Array;
}

/** An event's entities are known if earlier tasks had them. */
function byNovelty(stream: Stream): Split {
  const [seen, kinds] = [countsByTask(stream, 'open'), new Uint8Array(stream.times.length)];
  const mark = (ids: Ids, known = 0): void =>
    ids.forEach((id) => (kinds[id] = Number(Math.max(stream.subjects[id], stream.objects[id]) >= known)));
  stream.tasks.forEach((task, place) => mark(eventsOf(task), seen[place - 1]?.entities));
  return { metrics: ['known_mrr', 'new_mrr'], kinds };
}

function byRepetition({ subjects, relations, objects, entityNames, relationNames }: Stream): Split {
  const met = entityNames.map(() => new Set<number>());
  const kinds = Uint8Array.from(subjects, (subject, event) => {
    const { size } = met[subject];
    return met[subject].add(objects[event] * relationNames.length + relations[event]).size - size;
  });
  return { metrics: ['repeated_mrr', 'novel_mrr'], kinds };
}

function byRarity({ subjects, objects, times, entityNames }: Stream): Split {
  const earlier = new Uint32Array(entityNames.length);
  let counted = 0;
  const kinds = Uint8Array.from(times, (time, event) => {
    for (; times[counted] < time; counted++) for (const ends of [subjects, objects]) earlier[ends[counted]]++;
    return Number(Math.min(earlier[subjects[event]], earlier[objects[event]]) < FEWEST_IF_COMMON);
  });
  return { metrics: ['common_mrr', 'rare_mrr'], kinds };
}

export const endsAsked = ({ isForecast }: Stream): End[] => (isForecast ? [OBJECT, SUBJECT] : [OBJECT]);

/** Returns the function that scores some events, given their ranks for each end that is asked. */
export function scorerOf(stream: Stream, settings: SettingValues): (ranks: Float32Array[], ids: Ids) => Scores {
  const splits = [
    ...(valuesFor(worldSettings, settings).world === 'closed' ? [] : [byNovelty(stream)]),
    ...(stream.isForecast ? [byRepetition(stream), byRarity(stream)] : []),
  ];
  return (byEnd, ids) => {
    const ranks = flatten(byEnd);
    const scores = scoresOf(ranks);
    for (const { metrics, kinds } of splits)
      metrics.forEach((metric, kind) => {
        const own = ranks.filter((_, i) => kinds[ids[i % ids.length]] === kind);
        if (own.length > 0) scores[metric] = scoresOf(own).mrr;
      });
    return scores;
  };
}

/** The Learner, evaluated as the stream and the settings ask. */
export function withScoring(learner: RankingLearner, stream: Stream, settings: SettingValues): RankingLearner {
  const score = scorerOf(stream, settings);
  return {
    ...learner,
    metrics: [...learner.metrics, ...Object.keys(SPLIT_METRICS)],
    async *evaluate(weights, ids) {
      const ranks: Float32Array[] = [];
      for (const end of endsAsked(stream)) ranks.push(yield* learner.ranks(weights, ids, end));
      return score(ranks, ids);
    },
  };
}
