import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Imports go one way: a layer may use its own folders and those of the layers after it.
const LAYERS = [
  ['ui', 'cli'],
  ['experiment', 'storage'],
  ['labs'],
  ['continual', 'models', 'data'],
  ['compute', 'clustering'],
  ['core'],
];
// The two seams: the loop knows no model or data, and a model knows no strategy.
const STRANGERS = { ui: ['cli'], cli: ['ui'], continual: ['models', 'data'], models: ['continual'] };

const importRules = LAYERS.flatMap((folders, depth) =>
  folders.map((folder) => {
    const barred = [...LAYERS.slice(0, depth).flat(), ...(STRANGERS[folder] ?? [])];
    const patterns = [
      { regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`, message: `src/${folder} may not import that layer.` },
    ];
    if (folder !== 'cli' && folder !== 'storage')
      patterns.push({ regex: '^node:', message: 'This runs in a browser too.' });
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['{src,workers,bench,scripts}/**/*.{ts,tsx}'],
    ignores: ['**/*.as.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/unbound-method': 'off',
      // Work is an async generator, whether or not a given piece of it waits for anything.
      '@typescript-eslint/require-await': 'off',
    },
  },
  { files: ['src/ui/**'], extends: [reactHooks.configs.flat.recommended] },
  importRules,
);
