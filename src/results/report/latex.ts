import { chunks } from '../../core/arrays';
import { TITLE, type Block, type ListItem, type TableBlock } from './blocks';
import { latexText } from './latex-text';

/** A float cannot break across pages, so a long table is several. */
const MOST_ROWS = 20;
const LONGEST_ON_A_LINE = 34;

const environment = (name: string, lines: string[], options = ''): string =>
  [`\\begin{${name}}${options}`, ...lines, `\\end{${name}}`].join('\n');

function tableRow([label, ...cells]: string[]): string {
  const text = latexText(label);
  const first = label.length > LONGEST_ON_A_LINE ? `\\parbox[t]{5.7cm}{\\raggedright ${text}\\strut}` : text;
  return `${[first, ...cells.map(latexText)].join(' & ')} \\\\`;
}

function table({ id, caption, header, rows }: TableBlock): string {
  const floats = chunks(rows, MOST_ROWS).map((some, i) => {
    const lines = ['\\toprule', tableRow(header), '\\midrule', ...some.map(tableRow), '\\bottomrule'];
    return environment('table', [
      '\\centering\\small\\setlength{\\tabcolsep}{4pt}\\setlength{\\belowcaptionskip}{4pt}',
      i === 0 ? `\\caption{${latexText(caption)}}\\label{tab:${id}}` : `\\caption{Table~\\ref{tab:${id}}, continued.}`,
      environment('tabular', lines, `{l${'r'.repeat(header.length - 1)}}`),
    ]);
  });
  return floats.join('\n\n');
}

const item = ({ text, keys = [] }: ListItem): string =>
  `\\item ${latexText(text)}${keys.length > 0 ? `~\\cite{${keys.join()}}` : ''}`;

function latexBlock(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `\\section*{${latexText(block.text)}}`;
    case 'paragraph':
      return latexText(block.text);
    case 'list':
      return environment('itemize', block.items.map(item));
    case 'table':
      return table(block);
    case 'figure':
      return environment('figure', [
        '\\centering',
        `\\includegraphics[width=0.85\\linewidth,height=0.6\\textheight,keepaspectratio]{${block.path}.pdf}`,
        `\\caption{${latexText(block.caption)}}`,
      ]);
  }
}

const PREAMBLE = String.raw`% Compile with: pdflatex report; bibtex report; pdflatex report; pdflatex report
\documentclass{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{booktabs,float,graphicx}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\renewcommand{\labelitemi}{$\bullet$} % The usual one is in a font that a small TeX has only as bitmaps.
\sloppy`;

export function latexFiles(blocks: Block[]): Record<string, string> {
  const isCited = blocks.some((block) => block.type === 'list' && block.items.some(({ keys }) => keys?.length));
  const body = [
    `{\\LARGE\\bfseries ${TITLE}\\par}`,
    ...blocks.map(latexBlock),
    // BibTeX fails on a document that cites nothing.
    ...(isCited ? [] : ['\\nocite{*}\\renewcommand{\\refname}{}']),
    '\\bibliographystyle{unsrt}\n\\bibliography{references}',
  ];
  const tables = blocks.filter(({ type }) => type === 'table').map(latexBlock);
  return {
    'report.tex': `${PREAMBLE}\n${environment('document', [body.join('\n\n')])}\n`,
    'table.tex': `% For \\input. It needs \\usepackage{booktabs}.\n${tables.join('\n\n')}\n`,
  };
}
