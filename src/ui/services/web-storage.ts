// Small values in localStorage or sessionStorage, which a browser may refuse.
type Area = 'localStorage' | 'sessionStorage';

const keyFor = (name: string): string => `forgetting-lab/${name}`;

export function readStored<Value>(name: string, area: Area = 'localStorage'): Value | undefined {
  try {
    return (JSON.parse(window[area].getItem(keyFor(name)) ?? 'null') as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was stored. */
export function writeStored(name: string, value: unknown, area: Area = 'localStorage'): boolean {
  try {
    window[area].setItem(keyFor(name), JSON.stringify(value));
    return true;
  } catch {
    // The caller still has the value in memory.
    return false;
  }
}
