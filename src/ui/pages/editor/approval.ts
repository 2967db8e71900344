import { useShallow } from 'zustand/react/shallow';
import type { Experiment } from '../../../experiment/experiment';
import { digestOf, type Plugin } from '../../../experiment/plugins/plugin';
import { isApproved, useApproved } from '../../services/sandbox';
import { usePage } from '../../state';

/** The code in a page's experiments that this person has not approved. Until they do, that page trains nothing. */
export function useUnapproved(page: string | undefined): Plugin[] {
  const approved = useApproved();
  return usePage(
    useShallow(({ lab, pins, study }) => {
      const shown: (Experiment | undefined)[] =
        page === 'Lab' ? [lab.experiment, ...pins] : page === 'Studies' ? [study?.experiment] : [];
      const all = shown
        .flatMap((experiment) => experiment?.plugins ?? [])
        .filter((code) => code.source && !isApproved(code, approved));
      return [...new Map(all.map((code) => [digestOf(code), code])).values()];
    }),
  );
}
