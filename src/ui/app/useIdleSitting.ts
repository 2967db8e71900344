import { useEffect } from 'react';
import { rulePairs } from '../../experiment/links/rules';
import { carryOn, sittingInWords } from '../pages/classroom/EarlierSittings';
import { tell } from '../services/messages';
import { hasAnswers, idleSitting } from '../services/sitting';
import { store } from '../state';

/** Says so if this visit began a new sitting, where a student may be looking for the last. */
export function useIdleSitting(hasArrived: boolean): void {
  useEffect(() => {
    const [earlier, { rules }] = [idleSitting, store.state];
    // At the welcome, the same name brings it back.
    if (!hasArrived || !earlier || rules.hasOwnSeeds || !(hasAnswers(earlier) || rulePairs(rules).length > 0)) return;
    tell({
      tone: 'warning',
      text: `After four idle hours, Hand in starts empty. The last sitting (${sittingInWords(earlier)}) is kept.`,
      action: { label: 'Carry on with it', run: () => carryOn(earlier) },
    });
  }, [hasArrived]);
}
