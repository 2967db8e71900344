import { useState } from 'react';
import type { Series } from '../../../results/series';
import { isFinished, resultKey } from '../../components/shown-results';

/** The last finished result that this card showed before the current one. */
export function usePrevious(series: Series): Series | undefined {
  const [seen, setSeen] = useState<{ latest?: Series; before?: Series }>({});
  if (resultKey(seen.latest) === resultKey(series)) return isFinished(series) ? seen.before : undefined;
  if (isFinished(series)) setSeen({ latest: series, before: seen.latest });
  return seen.latest;
}
