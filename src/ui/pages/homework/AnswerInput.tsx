import { useId, type JSX } from 'react';
import { numberIn } from '../../../teaching/assignments/answers';
import type { Question } from '../../../teaching/assignments/schema';
import { TextInput } from '../../components/controls/inputs';

interface Props {
  question: Question;
  fill: (text: string) => string;
  answer: string;
  onChange: (answer: string) => void;
}

function numberHelp(answer: string, tolerance: number): string {
  const number = numberIn(answer);
  if (answer.trim() === '') return `It counts if it is within ${tolerance} of the true value.`;
  return number === undefined
    ? 'That is not one number. Write it as 0.25, −0.4 or 1500.'
    : `It is read as ${Number(number.toPrecision(12))}.`;
}

/** For the kinds of question that are answered in words or numbers. */
export function AnswerInput({ question, fill, answer, onChange }: Props): JSX.Element | undefined {
  const name = useId();
  switch (question.kind) {
    case 'choice':
      return (
        <div className="choices" role="radiogroup" aria-label="Your answer">
          {question.choices.map(fill).map((choice) => (
            <label key={choice}>
              <input type="radio" name={name} checked={choice === answer} onChange={() => onChange(choice)} />
              {choice}
            </label>
          ))}
        </div>
      );
    case 'number':
      return (
        <div className="stacked">
          <TextInput label="Your answer" placeholder="Your answer" maxLength={40} value={answer} onChange={onChange} />
          <p className="help" role="status">
            {numberHelp(answer, question.tolerance)}
          </p>
        </div>
      );
    case 'text':
      return (
        <textarea
          aria-label="Your answer"
          placeholder="Your answer"
          rows={7}
          maxLength={10_000}
          value={answer}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    default:
      return undefined;
  }
}
