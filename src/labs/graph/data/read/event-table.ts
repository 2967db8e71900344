import { checkLimit } from '../../../../core/limits';
import { Skips } from '../../../../datasets/skips';
import { EDGE_ROLES } from '../../../../io/headings';
import { NO_TIME } from '../../../../io/times';
import { Vocabulary } from '../../../../io/vocabulary';

/** A token's number for each role, and then the line. */
const WIDTH = 5;

/** Events as they are read, before their cells are parsed. */
export class EventTable {
  readonly entities = new Vocabulary();
  readonly relations = new Vocabulary();
  readonly times = new Vocabulary();
  readonly skips = new Skips();
  count = 0;
  private numbers = new Uint32Array(WIDTH * 1024);
  private readonly files: { file: string; start: number }[] = [];

  add(event: string[], file: string, line: number): void {
    const [subject, relation, object, time] = event;
    if (!subject || !relation || !object) return this.skips.add(`no ${EDGE_ROLES[event.indexOf('')]}`, file, line);
    if (NO_TIME.test(time)) return this.skips.add('no time', file, line);
    if (this.files.at(-1)?.file !== file) this.files.push({ file, start: this.count });
    if (this.numbers.length === WIDTH * this.count) {
      const larger = new Uint32Array(2 * this.numbers.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const start = WIDTH * this.count++;
    this.numbers[start] = this.entities.numberOf(subject, file, line);
    this.numbers[start + 1] = this.relations.numberOf(relation, file, line);
    this.numbers[start + 2] = this.entities.numberOf(object, file, line);
    this.numbers[start + 3] = this.times.numberOf(time, file, line);
    this.numbers[start + 4] = line;
  }

  checkLimits(file: string): void {
    checkLimit('events', this.count, file);
    checkLimit('entities', this.entities.tokens.length, file);
    checkLimit('relations', this.relations.tokens.length, file);
  }

  /** `reasons` has an entry for each distinct time. Events whose time has a reason are skipped for it. */
  skipByTime(reasons: (string | undefined)[]): void {
    let [kept, file] = [0, 0];
    for (let event = 0; event < this.count; event++) {
      if (this.files[file + 1]?.start === event) file++;
      const start = WIDTH * event;
      const reason = reasons[this.numbers[start + 3]];
      if (reason) this.skips.add(reason, this.files[file].file, this.numbers[start + 4]);
      else if (kept++ < event) this.numbers.copyWithin(WIDTH * (kept - 1), start, start + WIDTH);
    }
    this.count = kept;
  }

  /** The events of each file, as the place of its first and of the one after its last. It holds until `skipByTime`. */
  spanOf(file: string): [number, number] {
    const place = this.files.findIndex((each) => each.file === file);
    return place < 0 ? [0, 0] : [this.files[place].start, this.files[place + 1]?.start ?? this.count];
  }

  /** Each event's token in one role. */
  column(role: (typeof EDGE_ROLES)[number]): Uint32Array {
    const [place, column] = [EDGE_ROLES.indexOf(role), new Uint32Array(this.count)];
    for (let event = 0; event < this.count; event++) column[event] = this.numbers[WIDTH * event + place];
    return column;
  }
}
