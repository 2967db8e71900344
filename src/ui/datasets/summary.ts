import type { DatasetFacts } from '../../data/dataset';
import { datesInWords } from '../../data/windows';
import { count } from '../words';

const TEST_SETS: Record<string, string> = {
  similarity: 'hard similarity',
  paraphrasesTest: 'Twitter paraphrases',
  socialIqaTest: 'SocialIQA',
  ratings: 'transitive similarity',
};

function contents(facts: DatasetFacts): string[] {
  if (facts.kind === 'temporal-graph') {
    const { entities, relations, first, last, calendar } = facts;
    const hasSteps = typeof first === 'number';
    const dates = hasSteps && calendar && datesInWords({ clock: 'steps' }, calendar, [first, Number(last)]);
    const span = dates ? dates.join(' to ') : `${hasSteps ? 'steps ' : ''}${first} to ${last}`;
    return [count(entities, 'entity', 'entities'), count(relations, 'relation'), span];
  }
  const tests = Object.keys(facts.tests).flatMap((set) => TEST_SETS[set] ?? []);
  return [
    count(Object.keys(facts.domains).length, 'domain'),
    count(facts.pretrainingPairs, 'pre-training pair'),
    tests.length > 0 ? `tests: ${tests.join(', ')}` : 'no downstream tests',
  ];
}

export function summaryOf(facts: DatasetFacts): string {
  return [count(facts.events, 'event'), ...contents(facts)].join(' · ');
}
