import type { JSX } from 'react';
import type { DatasetFacts } from '../../data/dataset';
import type { GivenFile } from '../../data/read/sources';
import { FilePicker } from '../controls/FilePicker';
import { count } from '../words';

interface Props {
  facts: DatasetFacts;
  isInUse: boolean;
  onChoose: () => void;
  onExtend: (files: GivenFile[]) => void;
  onDelete: () => void;
}

const TEST_SETS: Record<string, string> = {
  similarity: 'hard similarity',
  paraphrasesTest: 'Twitter paraphrases',
  socialIqaTest: 'SocialIQA',
};

function contents(facts: DatasetFacts): string[] {
  if (facts.kind === 'temporal-graph') {
    const { entities, relations, first, last } = facts;
    return [count(entities, 'entity', 'entities'), count(relations, 'relation'), `times ${first} to ${last}`];
  }
  const tests = Object.keys(facts.tests).flatMap((set) => TEST_SETS[set] ?? []);
  return [
    count(Object.keys(facts.domains).length, 'domain'),
    count(facts.pretrainingPairs, 'pre-training pair'),
    tests.length > 0 ? `tests: ${tests.join(', ')}` : 'no downstream tests',
  ];
}

export function DatasetCard({ facts, isInUse, onChoose, onExtend, onDelete }: Props): JSX.Element {
  const { name, events, duplicates, skipped, notices } = facts;
  return (
    <article className="card dataset">
      <div>
        <h3>{name}</h3>
        <p>{[count(events, 'event'), ...contents(facts)].join(' · ')}</p>
        <p className="muted">
          {count(duplicates, 'duplicate')} dropped, {count(skipped, 'row')} skipped
          {facts.kind === 'social-events' && skipped > 0 && ' for giving no intent, reaction or paraphrase'}.{' '}
          {notices.join(' ')}
        </p>
        {facts.kind === 'social-events' && (
          <p className="row wrap muted">
            Copy it with another domain, paraphrases or a test set:
            <FilePicker onPick={onExtend}>Add files</FilePicker>
            <FilePicker folder onPick={onExtend}>
              Add a folder
            </FilePicker>
          </p>
        )}
      </div>
      <button onClick={onChoose}>{isInUse ? 'In use in the Lab' : 'Open in the Lab'}</button>
      <button
        disabled={isInUse}
        title={isInUse ? 'Choose other data in the Lab first.' : undefined}
        onClick={() => confirm(`Delete ${name} from this browser? Your own files are not touched.`) && onDelete()}
      >
        Delete
      </button>
    </article>
  );
}
