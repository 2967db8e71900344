import { lazy, Suspense, type JSX } from 'react';
import { create } from 'zustand';
import type { UseProps } from './props';

const UseDialog = lazy(() => import('./UseDialog'));

/** An update changes the Lab's data, and the dialog stays open through that. */
const useOpen = create(() => ({ isOpen: false }));

export function UseButton(props: UseProps): JSX.Element {
  const { isOpen } = useOpen();
  const isReady = props.training.mode === 'finished' && props.results.length > 0;
  return (
    <>
      <button
        disabled={!isReady}
        title="Once training has finished, ask the model anything, or give it new data."
        onClick={() => useOpen.setState({ isOpen: true })}
      >
        Use the model
      </button>
      <Suspense>{isOpen && <UseDialog {...props} onClose={() => useOpen.setState({ isOpen: false })} />}</Suspense>
    </>
  );
}
