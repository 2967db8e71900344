// A stream that trains in a moment, for tests that are not about scores.
export const QUICK = { tasks: 2, epochs: 1, dim: 4, topEntities: 40, curvePoints: 1 };

const pairs = (changes) => Object.entries({ ...QUICK, ...changes }).map((pair) => pair.join('='));

/** As flags of the command. A second worker would take longer to start than the runs take. */
export const quickFlags = (changes) => ['--jobs 1', ...pairs(changes)].join(' --set ');

/** As an address in the page. */
export const quickLink = (changes, tab = 'lab') => `#/${tab}?${pairs(changes).join('&')}`;
