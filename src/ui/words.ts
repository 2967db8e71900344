export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? singular : plural}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A task's name, cut to fit an axis: Jan, 03-15 or 4. */
export function shortName(name: string, task: number): string {
  if (/^\d{4}-\d\d-\d\d/.test(name)) return name.slice(5, 10);
  return name.startsWith('Period') ? String(task) : name.slice(0, 3);
}
