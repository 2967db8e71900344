// What a teacher has given for marking. The marks that they type outlast the tab.
import { create } from 'zustand';
import type { Assignment } from '../../../teaching/assignments/schema';
import type { HandIn } from '../../../teaching/classroom/hand-in-file';
import type { HandMarks } from '../../../teaching/marking/by-hand';
import type { Person } from '../../../teaching/marking/class-list';
import { readStored, writeStored } from '../../services/web-storage';

interface Given {
  assignment?: Assignment;
  list?: Person[];
}

const [GIVEN, MARKS] = ['marking', 'marks'];

export const useGiven = create<Given>(() => readStored<Given>(GIVEN, 'sessionStorage') ?? {});
useGiven.subscribe((given) => writeStored(GIVEN, given, 'sessionStorage'));

/** Leave to run code is for one batch of hand-ins, and not for any that are added later. */
export const useChecking = create<{ allowedFor?: HandIn[]; everyRun: boolean }>(() => ({ everyRun: false }));

export const useHandMarks = create(() => ({ byHand: readStored<HandMarks>(MARKS) ?? {}, isUnstored: false }));

// Another tab may be marking too.
addEventListener('storage', () => addHandMarks());

export function addHandMarks(more?: HandMarks): void {
  const { byHand: own, isUnstored } = useHandMarks.getState();
  const byHand = { ...own, ...(!isUnstored && readStored<HandMarks>(MARKS)), ...more };
  useHandMarks.setState({ byHand, isUnstored: more ? !writeStored(MARKS, byHand) : isUnstored });
}
