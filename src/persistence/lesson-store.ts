import type { Store } from '../core/store';
import { readAll, readChecked, versioned } from './versioned';

const LESSONS = 'lesson/';

/** The lessons that a person has loaded, by id. */
export class LessonStore<Lesson extends { id: string }> {
  constructor(private readonly store: Store) {}

  async list(): Promise<Lesson[]> {
    return (await readAll<Lesson>(this.store, LESSONS)).values;
  }

  async put(lesson: Lesson): Promise<void> {
    await readChecked(this.store, LESSONS + lesson.id, 'A lesson with this id');
    await this.store.put({ [LESSONS + lesson.id]: versioned(lesson) });
  }

  delete(id: string): Promise<void> {
    return this.store.delete(LESSONS + id);
  }
}
