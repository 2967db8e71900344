import { printable } from '../svg';
import { TITLE, type Block, type ListItem } from './blocks';

/** Escapes what would be markup, HTML, maths, a citation or a link, and what would begin a list. */
function markdownText(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_{}[\]<>#|&~$^@]|:(?=\S)|(?<=www)\.|^[-+](?= )|(?<=^\d+)[.)](?= )/gi, '\\$&');
}

const tableRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;

const item = ({ text, keys = [] }: ListItem): string =>
  `- ${markdownText(text)}${keys.length > 0 ? ` (${keys.map((key) => `\`${key}\``).join(', ')})` : ''}`;

function markdownBlock(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `## ${markdownText(block.text)}`;
    case 'paragraph':
      return markdownText(block.text);
    case 'list':
      return block.items.map(item).join('\n');
    case 'table': {
      const [header, ...rows] = [block.header, ...block.rows].map((cells) => tableRow(cells.map(markdownText)));
      const alignment = tableRow(block.header.map((_, i) => (i === 0 ? '---' : '---:')));
      return [markdownText(block.caption), '', header, alignment, ...rows].join('\n');
    }
    case 'figure':
      return `![${markdownText(block.caption)}](${block.path}.svg)\n\n${markdownText(block.caption)} [PDF](${block.path}.pdf)`;
  }
}

export function markdownFiles(blocks: Block[]): Record<string, string> {
  return { 'report.md': `${[`# ${TITLE}`, ...blocks.map(markdownBlock)].join('\n\n')}\n` };
}
