// Preloaded in the command: as on Windows, another program holds summary.csv for the first HELD_TIMES renames onto it.
const fs = process.getBuiltinModule('node:fs');
const { promisify } = process.getBuiltinModule('node:util');

const [{ rename }, { now }] = [fs, Date];
let refusals = 0;

// Each refusal takes a second by the clock, so that no test waits for the command's patience to run out.
Date.now = () => now() + 1000 * refusals;
fs.rename = (from, to, done) => {
  if (!to.endsWith('summary.csv') || refusals >= Number(process.env.HELD_TIMES)) return rename(from, to, done);
  const code = refusals++ % 2 ? 'EBUSY' : 'EPERM';
  done(Object.assign(new Error(`${code}: rename`), { code, syscall: 'rename' }));
};
fs.promises.rename = promisify(fs.rename);
process.getBuiltinModule('node:module').syncBuiltinESMExports();
