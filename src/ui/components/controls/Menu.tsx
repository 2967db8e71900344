import { computePosition, flip, offset, shift, size } from '@floating-ui/dom';
import { useId, useRef, type JSX, type ReactNode } from 'react';

interface Props {
  label: string;
  /** A fuller name, for a screen reader. */
  description?: string;
  className?: string;
  disabled?: boolean;
  children: ReactNode;
}

const GAP = 6;

async function place(button: HTMLElement, panel: HTMLElement): Promise<void> {
  const fit = size({
    padding: GAP,
    apply: ({ availableHeight }) => void (panel.style.maxHeight = `${availableHeight}px`),
  });
  const middleware = [offset(GAP), flip(), shift({ padding: GAP }), fit];
  const { x, y } = await computePosition(button, panel, { strategy: 'fixed', placement: 'bottom-start', middleware });
  panel.style.inset = `${y}px auto auto ${x}px`;
}

/** A button that opens a panel beside itself. The panel closes when a button in it is pressed. */
export function Menu({ label, description, className, disabled, children }: Props): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);

  return (
    <>
      <button ref={button} className={className} aria-label={description} disabled={disabled} popoverTarget={id}>
        {label}
      </button>
      <div
        id={id}
        className="menu"
        popover="auto"
        onToggle={({ newState, currentTarget }) =>
          newState === 'open' && void place(button.current as HTMLElement, currentTarget)
        }
        onClick={({ target, currentTarget }) =>
          (target as HTMLElement).closest('button') && currentTarget.hidePopover()
        }
      >
        {children}
      </div>
    </>
  );
}
