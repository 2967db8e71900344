// Any text as ASCII that pdflatex prints with its basic fonts, and that BibTeX accepts.
import { printable } from '../svg';

/** From words such as `ß\ss`: a character, and then what stands for it. */
const table = (words: string, wrap: (latex: string) => string): [string, string][] =>
  words.split(/\s+/).map((word) => [word[0], wrap(word.slice(1))]);

const MATHS = String.raw`α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu
  ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda
  Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega −- ±\pm ×\times ·\cdot ≤\leq ≥\geq ≈\approx →\rightarrow ∞\infty
  °^\circ ²^2 ³^3`;
const WORDS = String.raw`&\& %\% #\# ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ł\l Ł\L ı\i …\dots –\textendash —\textemdash
  ‘\textquoteleft ’\textquoteright “\textquotedblleft ”\textquotedblright [[ ]] **`;

const LATEX = new Map([
  ...table(MATHS, (latex) => `{\\ensuremath{${latex}}}`),
  // In braces, `[` and `*` are not taken for arguments of the `\\` or `\item` before them.
  ...table(WORDS, (latex) => `{${latex}}`),
  // The usual font lacks these, and BibTeX would count an escaped brace.
  ...[...'\\{}_^~$|<>"`'].map((sign) => [sign, `{\\texttt{\\symbol{${sign.charCodeAt(0)}}}}`] as const),
]);

const ACCENTS = new Map(
  table(
    '\u0300` \u0301\' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308" \u030ar \u030bH \u030cv \u0323d \u0327c',
    (sign) => `\\${sign}`,
  ),
);

function character(one: string): string {
  const known = LATEX.get(one);
  if (known) return known;
  if (one <= '~') return one;
  const [letter, mark, ...more] = one.normalize('NFD');
  if (/[a-z]/i.test(letter) && ACCENTS.has(mark) && more.length === 0) return `{${ACCENTS.get(mark)}{${letter}}}`;
  // The fonts have no glyph for it. Its code keeps two such names apart.
  return `{[U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]}\\allowbreak{}`;
}

export function latexText(text: string): string {
  const plain = printable(text).normalize('NFC').replace(/\s+/g, ' ').trim();
  const quoted = plain.replace(/"([^"]*)"/g, '“$1”');
  // TeX would join two hyphens or apostrophes into one sign.
  return [...quoted]
    .map(character)
    .join('')
    .replace(/([-'])(?=\1)/g, '$1{}');
}
