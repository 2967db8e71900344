// A class's hand-ins, by student.
import { ensure, groupBy, mean } from '../../core/arrays';
import type { HandInRow } from './hand-in';
import type { HandIn } from './hand-in-file';
import { plainName } from './own-seeds';

export interface Student {
  name: string;
  /** Those that earlier files of the same sitting had. */
  otherNames: string[];
  files: string[];
  rows: HandInRow[];
}

export const ofKind = (rows: HandInRow[], kind: string): HandInRow[] => rows.filter((row) => row.kind === kind);

interface Sitting {
  name: string;
  /** Each name as it was first typed, by its plain form. */
  names: Map<string, string>;
  files: Set<string>;
  rows: Map<string, HandInRow>;
}

/**
 * Files from one sitting are joined, under the latest name if it was corrected. The same name from another sitting may
 * be another person, and gets a number.
 */
export function rosterOf(handIns: HandIn[]): Student[] {
  const sittings = new Map<string, Sitting>();
  const all = handIns.flatMap(({ file, rows }) => rows.map((row) => ({ file, row })));
  for (const { file, row } of all.sort((a, b) => String(a.row.time).localeCompare(String(b.row.time)))) {
    const name = String(row.student);
    const id = `${plainName(String(row.first_saved_as ?? name))} ${row.sitting}`;
    const sitting = ensure(sittings, id, (): Sitting => ({
      name,
      names: new Map(),
      files: new Set(),
      rows: new Map(),
    }));
    sitting.name = ensure(sitting.names, plainName(name), () => name);
    sitting.files.add(file);
    const key = JSON.stringify([row.kind, row.activity, row.run, row.metric, row.question]);
    sitting.rows.set(key, { ...sitting.rows.get(key), ...row });
  }
  const uses = new Map<string, number>();
  const students = [...sittings.values()].map(({ name: typed, names, files, rows }) => {
    const use = (uses.get(plainName(typed)) ?? 0) + 1;
    uses.set(plainName(typed), use);
    const name = use > 1 ? `${typed} (${use})` : typed;
    const otherNames = [...names.values()].filter((other) => other !== typed);
    return { name, otherNames, files: [...files], rows: [...rows.values()].map((row) => ({ ...row, student: name })) };
  });
  return students.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

/** `isCompared` picks the runs whose scores can stand side by side. */
export function studentTable(
  students: Student[],
  isCompared: (run: HandInRow) => boolean,
): Record<string, string | number | undefined>[] {
  return students.map(({ name, otherNames, files, rows }) => {
    const [runs, predictions] = [ofKind(rows, 'run'), ofKind(rows, 'prediction')];
    // Lessons run the upper bound for everyone, so it is not a student's own result.
    const own = runs.filter((run) => isCompared(run) && run.strategy !== 'upp');
    const tries = groupBy(own, ({ strategy, settings, run }) => `${strategy} ${settings ?? run}`).map(
      (seeds): HandInRow => ({ ...seeds[0], average: mean(seeds.map(({ average }) => Number(average))) }),
    );
    const best = tries.sort((a, b) => Number(b.average) - Number(a.average))[0] ?? {};
    return {
      student: name,
      runs: new Set(runs.map(({ run }) => run)).size,
      predictions: predictions.length,
      right: predictions.filter(({ correct }) => correct === 1).length,
      best_average: best.average,
      strategy: best.strategy,
      lambda: best.lambda,
      alpha: best.alpha,
      buffer: best.buffer,
      note: ofKind(rows, 'note').at(-1)?.answer,
      files: files.join(', '),
      wrong: predictions.filter(({ correct }) => correct === 0).length,
      other_names: otherNames.join(', '),
    };
  });
}

/** Such as "2 of 3, and 1 not settled". A guess is settled once its runs have ended. */
export function rightInWords(predictions: HandInRow[]): string {
  const [right, wrong] = [1, 0].map((mark) => predictions.filter(({ correct }) => correct === mark).length);
  const open = predictions.length - right - wrong;
  return `${right} of ${right + wrong}${open > 0 ? `, and ${open} not settled` : ''}`;
}
