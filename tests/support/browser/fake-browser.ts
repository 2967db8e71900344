// The page's store, with a browser's history and storage and none of its drawing.
import { positionAt } from '../../../src/teaching/course/position';
import { PageStore } from '../../../src/ui/state/store';

export class FakeBrowser {
  entries = [];
  place = -1;
  message;

  constructor({ classLink, datasets = [], studentSeed = 1000 } = {}) {
    Object.assign(this, { classLink, datasets, studentSeed });
  }

  get address() {
    return this.entries[this.place].address;
  }

  get state() {
    return this.store.state;
  }

  /** Typing an address, or following a link. */
  async open(address) {
    this.entries.splice(++this.place, Infinity, { address });
    await (this.store ? this.store.follow() : this.reload());
    return this;
  }

  async go(steps) {
    if (!this.entries[this.place + steps]) return;
    this.place += steps;
    await this.store.follow();
  }

  reload() {
    this.store = new PageStore(
      {
        entry: () => this.entries[this.place],
        write: (address, background, isNew) => {
          if (isNew) this.entries.length = ++this.place;
          this.entries[this.place] = { address, background: structuredClone(background) };
        },
        showMessage: (message) => (this.message = message?.text),
        dataset: async ({ checksum }) => this.datasets.find((dataset) => dataset.checksum === checksum),
        saved: async () => undefined,
        position: async (place) => positionAt(place, []),
        classLink: async () => this.classLink,
      },
      this.studentSeed,
    );
    return this.store.follow();
  }
}
