import type { Command } from 'commander';
import { listedParts } from './list';

/** Each adds its lab's own commands to the program. */
export const labCommands = listedParts(
  import.meta.glob<(program: Command) => void>('./*/commands.ts', { eager: true, import: 'default' }),
);
