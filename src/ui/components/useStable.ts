import { useState } from 'react';

/** Like `useMemo`, for inputs whose number varies. */
export function useStable<T>(make: () => T, inputs: unknown[]): T {
  const [held, setHeld] = useState(() => ({ inputs, value: make() }));
  if (held.inputs.length === inputs.length && held.inputs.every((input, i) => Object.is(input, inputs[i])))
    return held.value;
  const value = make();
  setHeld({ inputs, value });
  return value;
}
