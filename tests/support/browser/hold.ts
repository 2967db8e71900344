// Holds the page's training at a task, so that a test can act in the middle of a run however short it is.

/** Runs in the page. A trainer works only when it is asked to advance, so those requests are kept back. */
export function watchTrainers(firstHold) {
  sessionStorage.holdAt ??= firstHold;
  Object.assign(window, { workers: [], begunAt: [] });
  window.Worker = class extends Worker {
    held = [];
    constructor(...given) {
      super(...given);
      window.workers.push(this);
      this.addEventListener('message', ({ data }) => {
        if (data.value?.progress) this.task = data.value.progress.tasksDone + 1;
      });
    }
    postMessage(message, ...rest) {
      // Comlink's message that a closed connection has been collected has no path.
      const [call] = message.path ?? [];
      if (call === 'begin') {
        this.task = (message.argumentList[0].value.from?.saved.state.task ?? 0) + 1;
        window.begunAt.push(this.task);
      }
      if (call === 'advance' && this.task >= Number(sessionStorage.holdAt)) this.held.push([message, ...rest]);
      else super.postMessage(message, ...rest);
    }
  };
}

/** Lets a page that was opened with `holdAt` train on, up to another task. That lasts across a reload. */
export const holdAt = (page, task) =>
  page.evaluate((task) => {
    sessionStorage.holdAt = task;
    for (const worker of window.workers) for (const request of worker.held.splice(0)) worker.postMessage(...request);
  }, task);

export const letGo = (page) => holdAt(page, Infinity);

/** The task at which each run began or carried on, since the page was loaded. */
export const begunAt = (page) => page.evaluate(() => window.begunAt);
