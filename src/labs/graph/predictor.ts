// Whom a trained model expects in an event, and the past events that speak for each.
import { readBack } from '../../compute/kernel';
import { keepAll, layOut } from '../../compute/parameters';
import { ensure, sum } from '../../core/arrays';
import { InputError } from '../../core/errors';
import type { PastEvent, Predictor, Query } from '../../core/prediction';
import { likeliest } from '../../experiment/predict';
import { withWeights } from '../../runtime/with-weights';
import { placeOfName } from './data/names';
import { timeFrom, timeOnCalendar } from './data/times';
import { indexQueries, oneQuery, type Queries } from './models/queries';
import type { GraphProblem } from './problem';

const ADVICE = 'Give a relation, and either its subject or its object. The model answers with the other.';
const MOST_EVIDENCE = 3;

const indexed = new WeakMap<GraphProblem, Queries>();

/** A model in use reads every event so far, whichever part it was in. */
export function allQueries(problem: GraphProblem): Queries {
  if (!indexed.has(problem)) indexed.set(problem, indexQueries({ ...problem.stream, isForecast: true }));
  return indexed.get(problem) as Queries;
}

/** The first moment after the data follows its last by the shortest gap in it. */
function timeOf(problem: GraphProblem, { time = '' }: Query): number {
  if (time !== '') return timeFrom(String(time), problem.stream, problem.calendar, 'The time');
  const { times } = allQueries(problem).past();
  const gap = times.reduce((least, each, i) => Math.min(least, each - times[i - 1] || Infinity), Infinity);
  return times[times.length - 1] + (gap < Infinity ? gap : 1);
}

/** For each entity, the latest events that it had with the one that is asked about, those of the asked relation first. */
function evidenceFor(problem: GraphProblem, { subjects, relations, times }: Queries): (answer: number) => PastEvent[] {
  const [past, { stream, calendar }] = [allQueries(problem).past(), problem];
  const { entityNames, relationNames } = stream;
  const [asked, places] = [subjects[2], new Map<number, number[]>()];
  for (let place = past.endOf(asked, past.stepAt(times[2])) - 1; place >= past.starts[asked]; place--)
    ensure(places, past.partners[place], () => []).push(place);
  const isOther = (place: number): number => Number(past.relations[place] !== relations[2]);
  return (answer) =>
    (places.get(answer) ?? [])
      .sort((a, b) => isOther(a) - isOther(b))
      .slice(0, MOST_EVIDENCE)
      .map((place) => {
        const ends = [entityNames[asked], entityNames[answer]];
        const [subject, object] = past.relations[place] < relationNames.length ? ends : ends.reverse();
        const relation = relationNames[past.relations[place] % relationNames.length];
        return { subject, relation, object, time: timeOnCalendar(past.times[past.steps[place]], stream, calendar) };
      });
}

function noticesOn(time: number, times: Float64Array): string[] {
  if (time <= times[0]) return ['No event comes before that time, so these answers are from the weights alone.'];
  if (time > times[times.length - 1]) return [];
  return ['That time is within the data. Only earlier events are read, but the weights may have learned later ones.'];
}

export const graphPredictor: Predictor<GraphProblem> = {
  fields: ['subject', 'relation', 'object', 'time'],
  advice: ADVICE,
  async predict(problem, model, query, top) {
    const { stream, calendar } = problem;
    const { entityNames, relationNames } = stream;
    const { subject = '', object = '', relation: named = relationNames.length === 1 ? relationNames[0] : '' } = query;
    const [hasSubject, hasObject] = [subject, object].map((name) => !['', '?'].includes(name));
    if (hasSubject === hasObject || !named) throw new InputError(ADVICE);
    const entity = placeOfName(entityNames, hasSubject ? subject : object, 'entity');
    const [relation, time] = [placeOfName(relationNames, named, 'relation'), timeOf(problem, query)];
    const asked = oneQuery(allQueries(problem), entity, relation + (hasSubject ? 0 : relationNames.length), time);
    const scorer = problem.scorerFor(asked);
    const scores = await withWeights(model, (weights) =>
      readBack(() => scorer.logits(layOut(scorer.parameters).named(weights), Uint32Array.of(2), keepAll)),
    );
    if (problem.model.untrained && sum(scores) === 0)
      throw new InputError('The baseline has no answer, since no such event came before.');
    // A baseline's scores are counts, so an answer's probability is its share of them.
    const logits = problem.model.untrained ? scores.map(Math.log) : scores;
    const [evidenceOf, ends] = [evidenceFor(problem, asked), [entityNames[entity], '?']];
    const [first, last] = hasSubject ? ends : ends.reverse();
    return {
      asked: `${first} · ${relationNames[relation]} · ${last} · ${timeOnCalendar(time, stream, calendar)}`,
      answers: likeliest(logits, top).map(({ place, probability }) => ({
        [hasSubject ? 'object' : 'subject']: entityNames[place],
        probability,
        evidence: evidenceOf(place),
      })),
      notices: noticesOn(time, stream.times),
    };
  },
};
