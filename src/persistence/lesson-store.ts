import type { Store } from '../core/store';
import { checkNotNewer, readAll } from './versioned';

const FORMAT = 1;
const LESSONS = 'lesson/';

/** The lessons that a person has loaded, by id. */
export class LessonStore<Lesson extends { id: string }> {
  constructor(private readonly store: Store) {}

  async list(): Promise<Lesson[]> {
    return (await readAll<Lesson>(this.store, LESSONS, FORMAT)).values;
  }

  async put(lesson: Lesson): Promise<void> {
    await checkNotNewer(this.store, LESSONS + lesson.id, FORMAT, 'A lesson with this id');
    await this.store.put({ [LESSONS + lesson.id]: { format: FORMAT, value: lesson } });
  }

  delete(id: string): Promise<void> {
    return this.store.delete(LESSONS + id);
  }
}
