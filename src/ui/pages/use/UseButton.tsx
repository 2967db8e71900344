import { lazy, Suspense, type JSX } from 'react';
import { showPart, usePart, type UseProps } from './shared';

const UseDialog = lazy(() => import('./UseDialog'));

export function UseButton(props: UseProps): JSX.Element {
  const { part } = usePart();
  const isReady = props.training.mode === 'finished' && props.results.length > 0;
  return (
    <>
      <button
        disabled={!isReady}
        title="Once training has finished, ask the model anything, or give it new data."
        onClick={() => showPart('predict')}
      >
        Use the model
      </button>
      <Suspense>{part && <UseDialog {...props} part={part} />}</Suspense>
    </>
  );
}
