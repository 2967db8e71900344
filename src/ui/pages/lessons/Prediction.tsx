import type { JSX } from 'react';
import { Prose } from './Prose';

interface Props {
  ask: string;
  answers: string[];
  predicted?: number;
  /** The answer that came out, once one has. */
  found?: number;
  onPredict: (answer: number) => void;
}

export function Prediction({ ask, answers, predicted, found, onPredict }: Props): JSX.Element {
  const isOpen = predicted === undefined;
  return (
    <div className="prediction" role="group" aria-label="Your prediction">
      <Prose paragraphs={[ask]} />
      {answers.map(
        (text, i) =>
          (isOpen || i === predicted || i === found) && (
            // It stays focusable once it is chosen, or the keyboard would lose its place.
            <button
              key={i}
              className={i === found ? 'found' : undefined}
              aria-pressed={i === predicted}
              aria-disabled={!isOpen}
              onClick={() => isOpen && onPredict(i)}
            >
              <span>{text}</span>
              {!isOpen && (
                <small>{i !== found ? 'Your guess' : i === predicted ? '✓ You were right' : 'What happened'}</small>
              )}
            </button>
          ),
      )}
    </div>
  );
}
