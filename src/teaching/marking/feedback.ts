// A page of feedback for one student. It names no other student, and has no script.
import { answerInWords } from '../assignments/answers';
import { totalOf } from '../assignments/assignment';
import type { Assignment } from '../assignments/schema';
import { partsOf } from '../course/terms';
import { marksFor, totalFor, type HandMarks } from './by-hand';
import type { Marked, MarkedAnswer } from './mark';

const STYLE = `body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
section { border-top: 1px solid #8886; }
h2 { display: flex; justify-content: space-between; gap: 1rem; font-size: 1.15rem; }
h2 span:last-child { white-space: nowrap; }
blockquote, pre { margin: 0; padding: 0.5rem 0.8rem; border-radius: 0.4rem; background: #8882; white-space: pre-wrap; }`;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (tag: string, text?: string): string => (text ? `<${tag}>${escaped(text)}</${tag}>` : '');

function paragraph(prose = ''): string {
  const parts = partsOf([prose], {})[0].map(({ text, style }) =>
    style ? element(style === 'bold' ? 'b' : 'code', text) : escaped(text),
  );
  return prose && `<p>${parts.join('')}</p>`;
}

const outOf = (marks: number | undefined, most: number): string =>
  marks === undefined ? 'not marked yet' : `${marks} of ${most}`;

function section(marked: MarkedAnswer, place: number, byHand: HandMarks): string {
  const { id, question, title, ask, answer, automatic, remarks, why } = marked;
  const { marks, comment } = byHand[id] ?? {};
  const isChanged = marks !== undefined && automatic !== undefined && marks !== automatic;
  return [
    `<section><h2>${element('span', `${place + 1}. ${title}`)}${element('span', outOf(marksFor(marked, byHand), question.marks))}</h2>`,
    paragraph(ask),
    element(question.kind === 'method' ? 'pre' : 'blockquote', answerInWords(question, answer)),
    ...remarks.map((remark) => element('p', remark)),
    paragraph(why),
    element('p', isChanged ? 'Your teacher changed the automatic mark.' : undefined),
    element('p', comment && `Your teacher says: ${comment}`),
    '</section>',
  ].join('\n');
}

export function feedbackPage(assignment: Assignment, marked: Marked, byHand: HandMarks): string {
  const { name } = marked.submission;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
${element('title', `${assignment.title}: ${name}`)}
<style>${STYLE}</style>
<main>
${element('h1', assignment.title)}
${element('p', `${name}: ${outOf(totalFor(marked, byHand), totalOf(assignment))}`)}
${marked.answers.map((answer, place) => section(answer, place, byHand)).join('\n')}
</main>
</html>
`;
}
