import { useState, type JSX } from 'react';
import { messageOf } from '../../../core/errors';
import { answerInWords, numberIn } from '../../../teaching/assignments/answers';
import { checkRange, marksFor, type HandMarks } from '../../../teaching/marking/by-hand';
import type { Marked, MarkedAnswer } from '../../../teaching/marking/mark';
import { Alert } from '../../components/controls/Alert';
import { Select, TextInput } from '../../components/controls/inputs';
import { Listing } from '../editor/Listing';
import { addHandMarks } from './marking';

function Answer({ label, marked, byHand }: { label: string; marked: MarkedAnswer; byHand: HandMarks }): JSX.Element {
  const { id, question, answer, automatic, remarks } = marked;
  const given = byHand[id] ?? {};
  const [typed, setTyped] = useState<{ text: string; refusal?: string }>();
  const giveMarks = (text: string): void => {
    const marks = text.trim() === '' ? undefined : (numberIn(text) ?? NaN);
    try {
      checkRange(marked, marks, label);
      addHandMarks({ [id]: { ...given, marks } });
      setTyped({ text });
    } catch (error) {
      // Of "25", the "2" must not stay as the mark.
      addHandMarks({ [id]: { ...given, marks: undefined } });
      setTyped({ text, refusal: messageOf(error) });
    }
  };
  return (
    <li className={marksFor(marked, byHand) === undefined ? 'waits' : undefined}>
      <b>{label}</b>
      <div>
        {question.kind === 'method' && answer ? (
          <Listing name={`The code of ${label}`} source={answer} />
        ) : (
          <p className="given">{answerInWords(question, answer)}</p>
        )}
        <p className="help given">{remarks.join('\n')}</p>
        <Alert text={typed?.refusal} />
      </div>
      <div className="row">
        <TextInput
          label={`Marks for ${label}`}
          inputMode="decimal"
          aria-invalid={typed?.refusal !== undefined}
          placeholder={automatic?.toString()}
          value={typed?.text ?? given.marks?.toString() ?? ''}
          onChange={giveMarks}
          onBlur={() => typed?.refusal ?? setTyped(undefined)}
        />
        of {question.marks}
        <TextInput
          label={`Comment for ${label}`}
          placeholder="A comment"
          value={given.comment ?? ''}
          onChange={(comment) => addHandMarks({ [id]: { ...given, comment } })}
        />
      </div>
    </li>
  );
}

/** Every student's answer to one question, to mark or to overrule. */
export function ByQuestion({ all, byHand }: { all: Marked[]; byHand: HandMarks }): JSX.Element {
  const [{ answers: questions }] = all;
  const waiting = questions.map(
    (_, i) => all.filter(({ answers }) => marksFor(answers[i], byHand) === undefined).length,
  );
  const [place, setPlace] = useState(() => Math.max(0, waiting.findIndex(Boolean)));
  const { question, ask } = questions[place];
  const titles = questions.map(({ title }, i) => [
    i,
    `${i + 1}. ${title}${waiting[i] ? ` (${waiting[i]} to mark)` : ''}`,
  ]);
  return (
    <section className="card by-question" aria-label="Question by question">
      <div className="row wrap">
        <h3>Question by question</h3>
        <Select<string>
          label="Question"
          value={String(place)}
          choices={Object.fromEntries(titles) as Record<string, string>}
          onChange={(next) => setPlace(Number(next))}
        />
      </div>
      <p>{ask.replaceAll('**', '')}</p>
      {question.kind === 'text' && question.key?.answer && <p className="scheme">The key: {question.key.answer}</p>}
      <ul>
        {all.map(({ submission: { label }, answers }) => (
          <Answer key={label + answers[place].id} label={label} marked={answers[place]} byHand={byHand} />
        ))}
      </ul>
    </section>
  );
}
