import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useEffect, useRef, type JSX } from 'react';

/** It is shrunk to fit, so that none of it is out of sight. KaTeX adds MathML, for screen readers. */
export default function Equation({ tex }: { tex: string }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = box.current as HTMLElement;
    const formula = frame.firstElementChild as HTMLElement;
    katex.render(tex, formula, { displayMode: true, throwOnError: false, strict: false, maxSize: 10 });
    const observer = new ResizeObserver(
      () => (formula.style.scale = String(Math.min(1, frame.clientWidth / formula.offsetWidth))),
    );
    for (const element of [frame, formula]) observer.observe(element);
    return () => observer.disconnect();
  }, [tex]);
  return (
    <div ref={box} className="equation">
      <div />
    </div>
  );
}
