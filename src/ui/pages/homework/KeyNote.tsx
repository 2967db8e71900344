import { useState, type JSX } from 'react';
import { answerFrom, answerInWords, resultsOf } from '../../../teaching/assignments/answers';
import type { Assignment, Question } from '../../../teaching/assignments/schema';
import { exactWords, filled, numberOf, type FormulaScope } from '../../../teaching/lessons/formula';
import { Prose } from '../lessons/Prose';
import { Checks } from './Checks';
import { KeyTrial } from './KeyTrial';

interface Props {
  assignment: Assignment;
  index: number;
  scope: FormulaScope;
  /** Puts the key's answer in the student's place. */
  onTry: (answer: string) => void;
}

/** The key's answer, as a student would give it. */
function answerOf({ kind, key }: Question, scope: FormulaScope): string | undefined {
  if (key?.answer === undefined) return undefined;
  if (kind === 'goal') return answerFrom(key.answer);
  if (kind === 'method') return key.answer.join('\n');
  if (kind === 'number') return scope.runs && exactWords(numberOf(String(key.answer), scope));
  return kind === 'choice' ? filled(key.answer, scope) : key.answer;
}

/** What only the author's preview shows. */
export function KeyNote({ assignment, index, scope, onTry }: Props): JSX.Element {
  const question = assignment.questions[index];
  const [tried, setTried] = useState<Assignment>();
  const answer = answerOf(question, scope);
  const why = question.key?.why;
  const hidden = question.kind === 'method' && question.key?.checks;
  return (
    <aside className="key-note" aria-label="The key">
      <h3>The key, which students do not get</h3>
      {answer && question.kind !== 'method' && <p>{answerInWords(question, answer)}</p>}
      {answer && 'checks' in question && (
        <div className="row wrap">
          <button onClick={() => onTry(answer)}>Put in the key&apos;s answer</button>
          <button onClick={() => setTried(assignment)}>Try it on ten seeds</button>
        </div>
      )}
      {answer && tried === assignment && <KeyTrial assignment={assignment} index={index} answer={answer} />}
      {hidden && <Checks results={resultsOf(hidden, scope)} />}
      {why && scope.runs && <Prose paragraphs={[filled(why, scope)]} />}
    </aside>
  );
}
