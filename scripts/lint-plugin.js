// The linter's rules for the layout of src. docs/development.md describes the layers.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const SRC = fileURLToPath(new URL('../src', import.meta.url));
const MOST_FILES = 20;

/** A layer may import those after it. `views` and `commands` are the labs' parts of the page and of the command. */
const ENGINE =
  'labs teaching runtime persistence results experiment methods training datasets pretrained io clustering compute core'.split(
    ' ',
  );
const STACKS = [
  ['ui/app', 'ui/pages', 'views', 'ui/components', 'ui/state', 'ui/services', 'library', ...ENGINE],
  ['cli/main', 'commands', 'cli', 'library', ...ENGINE],
];
/** The loop and the methods know no data, and a model knows no method. */
const UNKNOWN_TO = [
  [/^(training|methods)\//, ['datasets', 'pretrained', 'io']],
  [/^labs\/\w+\/models\//, ['methods', 'training']],
];

const inSrc = (path) =>
  relative(SRC, path)
    .replaceAll('\\', '/')
    .replace(/\.tsx?$/, '');

function layerOf(path) {
  if (/^labs\/(views$|[\w-]+\/ui(\/|$))/.test(path)) return 'views';
  if (/^labs\/([\w-]+\/)?commands$/.test(path)) return 'commands';
  if (/^(cli\/(main|start)|index)$/.test(path)) return 'cli/main';
  return /^(ui\/)?\w+/.exec(path)?.[0];
}

const LAB_FOLDERS = readdirSync(join(SRC, 'labs')).filter((name) => !name.includes('.'));
const labOf = (path) => LAB_FOLDERS.find((folder) => `${path}/`.startsWith(`labs/${folder}/`));

/** Why one file may not import another, if it may not. */
function importFault(from, to) {
  const [upper, lower] = [from, to].map(layerOf);
  // The public API has what a lab's models are made of.
  if (labOf(to) && labOf(to) !== labOf(from) && !/^library\/(definitions|parts)$/.test(from))
    return "Only a lab's own files may import its folder. Add what is needed to `Lab` or `LabViews`.";
  if (!upper || !lower) return undefined;
  const isBelow = STACKS.some((stack) => stack.includes(upper) && stack.indexOf(lower) >= stack.indexOf(upper));
  const isUnknown = UNKNOWN_TO.some(([pattern, layers]) => pattern.test(from) && layers.includes(lower));
  return isBelow && !isUnknown ? undefined : `${upper} may not import ${lower} here.`;
}

const imports = {
  create(context) {
    const from = inSrc(context.filename);
    const check = ({ source }) => {
      const specifier = String(source?.value);
      const mayUseNode = /^(cli|commands)/.test(layerOf(from)) || !layerOf(from) || from === 'persistence/files';
      const message = specifier.startsWith('.')
        ? importFault(from, inSrc(join(dirname(context.filename), specifier)))
        : specifier.startsWith('node:') && !mayUseNode && 'This runs in a browser too.';
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

/** Each lab's name, with its folder. */
const LISTED = [...readFileSync(join(SRC, 'labs/list.ts'), 'utf8').matchAll(/^ +'?([\w-]+)'?: '([\w-]+)',$/gm)];

const labNames = {
  create(context) {
    const from = inSrc(context.filename);
    const others = LISTED.filter(([, , folder]) => from !== 'labs/list' && folder !== labOf(from)).map(
      ([, name]) => name,
    );
    const message = 'Only its own folder and the list may name a lab. Ask the `Lab` for what differs.';
    return { Literal: (node) => others.includes(node.value) && context.report({ node, message }) };
  },
};

const folderSize = {
  create: (context) => ({
    Program(node) {
      const files = readdirSync(dirname(context.filename), { withFileTypes: true }).filter((entry) => entry.isFile());
      if (files.length > MOST_FILES)
        context.report({ node, message: `This folder has more than ${MOST_FILES} files.` });
    },
  }),
};

export default { meta: { name: 'layout' }, rules: { imports, 'lab-names': labNames, 'folder-size': folderSize } };
