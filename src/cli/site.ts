import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONTENTS_FILE } from '../teaching/classroom/contents';

export const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));

export const isClassFolder = (folder: string): boolean => existsSync(join(folder, CONTENTS_FILE));
