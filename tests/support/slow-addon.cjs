// Preloaded in the command: its first worker lingers over loading a native addon, while the second goes ahead.
const { existsSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { threadId } = process.getBuiltinModule('node:worker_threads');

const { dlopen } = process;
const { PROGRESS_FILE } = process.env;
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

process.dlopen = (...given) => {
  if (threadId !== 1) {
    while (!existsSync(PROGRESS_FILE)) sleep(10);
    return dlopen(...given);
  }
  writeFileSync(PROGRESS_FILE, 'loading');
  sleep(2000);
  dlopen(...given);
  writeFileSync(PROGRESS_FILE, 'loaded');
};
