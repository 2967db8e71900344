import { autoPlacement, computePosition, offset, shift, size } from '@floating-ui/dom';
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

export async function placeBeside(button: HTMLElement, panel: HTMLElement, gap = GAP): Promise<void> {
  // A popover cannot be measured until it is open. This is after it opens, and before it is painted.
  await new Promise(requestAnimationFrame);
  const middleware = [
    offset(gap),
    autoPlacement({ allowedPlacements: ['bottom-start', 'bottom-end', 'top-start', 'top-end'] }),
    shift({ padding: GAP }),
    size({ padding: GAP, apply: ({ availableHeight }) => void (panel.style.maxHeight = `${availableHeight}px`) }),
  ];
  const { x, y } = await computePosition(button, panel, { strategy: 'fixed', middleware });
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
        onBeforeToggle={({ currentTarget }) => void placeBeside(button.current as HTMLElement, currentTarget)}
        onClick={({ target, currentTarget }) =>
          (target as HTMLElement).closest('button') && currentTarget.hidePopover()
        }
      >
        {children}
      </div>
    </>
  );
}
