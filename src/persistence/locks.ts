export interface HeldLock {
  /** Call it as work goes on, since a background tab's timers hardly run. */
  renew: () => void;
  release: () => void;
}

/** Takes the named lock, or returns undefined if it is taken. */
export type Locks = (name: string) => Promise<HeldLock | undefined>;

const LEASE_MS = 10_000;

export function threadLocks(): Locks {
  const held = new Set<string>();
  return (name) => {
    if (held.has(name)) return Promise.resolve(undefined);
    held.add(name);
    return Promise.resolve({ renew: () => undefined, release: () => void held.delete(name) });
  };
}

/** A tab that holds a Web Lock is not frozen in the background, and a tab that dies releases it. */
const webLocks: Locks = (name) =>
  new Promise((resolve, reject) => {
    const held = (lock: Lock | null): unknown =>
      lock ? new Promise<void>((release) => resolve({ renew: () => undefined, release })) : resolve(undefined);
    navigator.locks.request(name, { ifAvailable: true }, held).catch(reject);
  });

/** Plain http has no Web Locks, so a timestamp in localStorage is used. It expires if its tab dies. */
const leases: Locks = async (name) => {
  if (Math.abs(Date.now() - Number(localStorage.getItem(name))) < LEASE_MS) return undefined;
  let renewed = 0;
  const renew = (): void => {
    if (Date.now() - renewed > LEASE_MS / 10) localStorage.setItem(name, String((renewed = Date.now())));
  };
  renew();
  const timer = setInterval(renew, LEASE_MS / 4);
  const release = (): void => {
    clearInterval(timer);
    removeEventListener('pagehide', release);
    renewed = Infinity;
    localStorage.removeItem(name);
  };
  addEventListener('pagehide', release);
  return Promise.resolve({ renew, release });
};

/** A browser that refuses both has no storage for tabs to share either. */
export function tabLocks(): Locks {
  const own = threadLocks();
  return (name) => (navigator.locks ? webLocks : leases)(name).catch(() => own(name));
}
