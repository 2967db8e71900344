/** The text of a plug-in with one method. `fields` begins on line 4, and overrides the defaults. */
export const methodSource = (name, fields = '', before = '') =>
  `import { alpha, defineMethod, lambda, tf } from 'forgetting-lab'; ${before}
export default defineMethod({ name: '${name}', title: '${name}', kind: 'memory', summary: '', citation: '',
  ...{ settings: {}, ['consolidate']: ({ kept }) => kept },
  ${fields}
});
`;
