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

const rules = (level, names) => Object.fromEntries(names.match(/\S+/g).map((name) => [name, level]));

// With Oxlint's "correctness", these make up the recommended rules of ESLint and typescript-eslint.
const WITHOUT_TYPES = `
  no-array-constructor no-case-declarations no-empty no-fallthrough no-prototype-builtins no-regex-spaces
  no-unexpected-multiline no-var prefer-const prefer-rest-params prefer-spread typescript/ban-ts-comment
  typescript/no-empty-object-type typescript/no-explicit-any typescript/no-namespace typescript/no-require-imports
  typescript/no-unnecessary-type-constraint typescript/no-unsafe-function-type`;
const WITH_TYPES = `
  typescript/await-thenable typescript/no-base-to-string typescript/no-floating-promises typescript/no-misused-promises
  typescript/no-unnecessary-type-assertion typescript/no-unsafe-argument typescript/no-unsafe-assignment
  typescript/no-unsafe-call typescript/no-unsafe-enum-comparison typescript/no-unsafe-member-access
  typescript/no-unsafe-return typescript/only-throw-error typescript/prefer-promise-reject-errors
  typescript/restrict-plus-operands typescript/restrict-template-expressions`;
const UNUSED = `
  typescript/no-meaningless-void-operator typescript/no-misused-spread typescript/no-useless-default-assignment
  typescript/require-array-sort-compare typescript/unbound-method`;

export default {
  plugins: ['typescript', 'react'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  rules: { ...rules('error', WITHOUT_TYPES), ...rules('off', WITH_TYPES + UNUSED) },
  overrides: [
    {
      files: ['{src,workers,bench,scripts}/**/*.{ts,tsx}'],
      excludeFiles: ['**/*.as.ts'],
      rules: {
        ...rules('error', WITH_TYPES),
        'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
      },
    },
    {
      files: ['**/*.{js,mjs,cjs}'],
      env: { node: true, browser: true },
      rules: rules('error', 'no-redeclare no-undef'),
    },
    { files: ['src/ui/**'], rules: rules('error', 'react/rules-of-hooks react/unsupported-syntax') },
    ...importRules,
  ],
};
