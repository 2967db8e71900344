import { lazy, Suspense, use, useEffect, useMemo, useRef, type ComponentProps, type JSX, type ReactNode } from 'react';
import { courseTerms } from '../../../teaching/course/course';
import { filled } from '../../../teaching/lessons/formula';
import type { Head } from '../../../teaching/lessons/schema';
import { Prose, Terms } from './Prose';
import { StepResults } from './StepResults';
import { IsPreview } from './work';

const Equation = lazy(() => import('./Equation'));

/** The navigation above a step's text and below it. */
export interface Navigation {
  header: ReactNode;
  footer: (isDone: boolean) => ReactNode;
}

interface Props extends ComponentProps<typeof StepResults>, Navigation {
  head: Head;
  isDone: boolean;
  /** They come after the text. */
  children: ReactNode;
}

/** A lesson's step or an assignment's question: its words, and beside them its experiment. */
export function StepFrame({ head, header, footer, isDone, children, ...shown }: Props): JSX.Element {
  const { step, plan } = shown;
  const fill = (text: string): string => filled(text, { settings: plan.settings });
  const terms = useMemo(() => ({ ...courseTerms, ...head.terms }), [head.terms]);
  const title = useRef<HTMLHeadingElement>(null);
  const isPreview = use(IsPreview);
  useEffect(() => void (isPreview || title.current?.focus()), [isPreview]);
  const hasResults = step.show.length > 0;
  return (
    <div className={['step', step.code ? 'with-code' : '', hasResults ? '' : 'words-only'].join(' ')}>
      <article className="step-side">
        {header}
        <div className="step-text" tabIndex={0} role="region" aria-label="This step">
          <h2 ref={title} tabIndex={-1}>
            {fill(step.title)}
          </h2>
          <Terms value={terms}>
            <Prose paragraphs={step.text.map(fill)} />
            {step.equation && (
              <Suspense fallback={<div className="equation" />}>
                <Equation tex={fill(step.equation)} />
              </Suspense>
            )}
            {children}
          </Terms>
        </div>
        {footer(isDone)}
      </article>
      {hasResults && <StepResults {...shown} />}
    </div>
  );
}
