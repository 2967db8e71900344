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
  plugins: ['typescript', 'react', 'import'],
  jsPlugins: ['./scripts/lint-plugin.js'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  rules: {
    ...rules('error', WITHOUT_TYPES),
    ...rules('off', WITH_TYPES + UNUSED),
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'layout/folder-size': 'error',
  },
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
    { files: ['src/**/ui/**'], rules: rules('error', 'react/rules-of-hooks react/unsupported-syntax') },
    { files: ['{src,workers}/**'], rules: rules('error', 'layout/imports layout/lab-names') },
  ],
};
