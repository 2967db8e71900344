import { createContext, use, useId, useRef, useState, type JSX } from 'react';
import { partsOf } from '../../../teaching/course/terms';
import { placeBeside } from '../../components/controls/Menu';

/** The meaning of each term. */
export const Terms = createContext<Record<string, string>>({});

/** Its meaning shows on hover, on focus and on a tap, and Escape hides it. */
function Term({ text, meaning }: { text: string; meaning: string }): JSX.Element {
  const id = useId();
  const button = useRef<HTMLElement>(null);
  const [isShown, setShown] = useState(false);
  const [show, hide] = [true, false].map((value) => () => setShown(value));
  const open = (tip: HTMLElement | null): void => {
    if (!tip || tip.matches(':popover-open')) return;
    tip.showPopover();
    void placeBeside(button.current as HTMLElement, tip, 0);
  };
  return (
    <span onMouseEnter={show} onMouseLeave={hide}>
      {/* A button element cannot break across lines. */}
      <span
        role="button"
        tabIndex={0}
        ref={button}
        className="term"
        aria-describedby={isShown ? id : undefined}
        onFocus={show}
        onClick={show}
        onBlur={hide}
        onKeyDown={({ key }) => key === 'Escape' && hide()}
      >
        {text}
      </span>
      {isShown && (
        <span ref={open} id={id} className="meaning" role="tooltip" popover="manual">
          {meaning}
        </span>
      )}
    </span>
  );
}

export function Prose({ paragraphs }: { paragraphs: string[] }): JSX.Element[] {
  return partsOf(paragraphs, use(Terms)).map((parts, place) => (
    <p key={place}>
      {parts.map(({ text, style, meaning }, i) => {
        if (meaning) return <Term key={i} text={text} meaning={meaning} />;
        return style === 'bold' ? <b key={i}>{text}</b> : style === 'code' ? <code key={i}>{text}</code> : text;
      })}
    </p>
  ));
}
