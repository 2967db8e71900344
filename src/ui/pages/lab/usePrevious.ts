import { useState } from 'react';
import type { Series } from '../../../results/series';
import { allFinished, resultKey } from '../../components/shown-results';

/** The last finished result that this card showed before the current one. */
export function usePrevious(series: Series): Series | undefined {
  const [seen, setSeen] = useState<{ latest?: Series; before?: Series }>({});
  if (resultKey(seen.latest) === resultKey(series)) return allFinished(series) ? seen.before : undefined;
  if (allFinished(series)) setSeen({ latest: series, before: seen.latest });
  return seen.latest;
}
