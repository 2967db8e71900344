// Small things to keep. A browser may refuse to, and then they last until the page is closed.
type Area = 'localStorage' | 'sessionStorage';

const keyFor = (name: string): string => `forgetting-lab/${name}`;

export function recall<Value>(name: string, area: Area = 'localStorage'): Value | undefined {
  try {
    return (JSON.parse(window[area].getItem(keyFor(name)) ?? 'null') as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown, area: Area = 'localStorage'): void {
  try {
    window[area].setItem(keyFor(name), JSON.stringify(value));
  } catch {
    // The caller still holds it.
  }
}
