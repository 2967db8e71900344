import { useState } from 'react';
import { runKey } from '../../experiment/runs';
import type { Series } from '../../experiment/series';

const keyOf = (series?: Series): string | undefined => series?.map(({ spec }) => runKey(spec)).join();

/** The last finished result that was in this place before the present one. */
export function useGhost(series: Series): Series | undefined {
  const [seen, setSeen] = useState<{ latest?: Series; before?: Series }>({});
  const isLatest = keyOf(seen.latest) === keyOf(series);
  if (!isLatest && series.every(({ status }) => status === 'finished'))
    setSeen({ latest: series, before: seen.latest });
  return isLatest ? seen.before : seen.latest;
}
