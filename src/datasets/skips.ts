import { ensure, sum } from '../core/arrays';

/** The rows that were left out for one reason. */
export interface Skip {
  reason: string;
  count: number;
  /** The first few of them. */
  places: { file: string; line: number }[];
}

const PLACES_KEPT = 12;

export class Skips {
  private readonly byReason: Map<string, Skip>;

  constructor(earlier: Skip[] = []) {
    this.byReason = new Map(structuredClone(earlier).map((skip) => [skip.reason, skip]));
  }

  add(reason: string, file: string, line: number): void {
    const skip = ensure(this.byReason, reason, () => ({ reason, count: 0, places: [] }));
    if (skip.count++ < PLACES_KEPT) skip.places.push({ file, line });
  }

  get list(): Skip[] {
    return [...this.byReason.values()];
  }

  get total(): number {
    return sum(this.list.map(({ count }) => count));
  }
}

/** Such as "a.csv, lines 3, 7; b.csv, line 2 and others". */
export function placesInWords({ places, count }: Skip): string {
  const parts = [...new Set(places.map(({ file }) => file))].map((file) => {
    const lines = places.filter((place) => place.file === file).map(({ line }) => line);
    // A whole file that is skipped has line 0.
    return lines[0] === 0 ? file : `${file}, ${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}`;
  });
  return parts.join('; ') + (count > places.length ? ' and others' : '');
}

export function skipInWords(skip: Skip): string {
  return `Skipped ${skip.count.toLocaleString('en')} for ${skip.reason}: ${placesInWords(skip)}.`;
}
