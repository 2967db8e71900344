// CAMEO is the list of event types whose codes GDELT and ICEWS use.
import { bareHeading } from '../../../../io/headings';
import { allRowsOf } from '../../../../io/rows';
import type { Row, Source } from '../../../../io/sources';

export function isCameoList(top: Row[]): boolean {
  return top.some(({ cells }) => cells.slice(0, 2).map(bareHeading).join() === 'cameoeventcode,eventdescription');
}

/** There is no event type above 20, so a code that a spreadsheet took for a number can have its zero back. */
function withZeros(codes: string[]): string[] {
  const isStripped = !codes.some((code) => code.startsWith('0')) && codes.some((code) => code.length > 2);
  return codes.map((code) => (code.length < (isStripped ? 3 : 2) || Number(code.slice(0, 2)) > 20 ? `0${code}` : code));
}

/** A code that is not in the list stays as it is. */
export async function namedByCameo(relations: string[], list: Source): Promise<string[]> {
  const names = new Map((await allRowsOf(list)).map(({ cells }) => [cells[0], cells[1]]));
  return withZeros(relations).map((code, i) => names.get(code) || relations[i]);
}
