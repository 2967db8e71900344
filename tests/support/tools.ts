import { spawnSync } from 'node:child_process';

/** Skips a test if one of its programs is not on PATH, unless they are required. */
export function toolsOrSkip({ skip }, commands, howToInstall) {
  const missing = commands.find((command) => spawnSync(command, ['--help']).error);
  if (!missing) return;
  const reason = `${missing} is not installed. Try: ${howToInstall}`;
  if (process.env.FORGETTING_LAB_REQUIRE_TOOLS) throw new Error(reason);
  skip(reason);
}
