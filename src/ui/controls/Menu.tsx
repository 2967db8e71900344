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

/** A button that opens a panel beside itself. The panel closes when a button in it is pressed. */
export function Menu({ label, description, className, disabled, children }: Props): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const place = (panel: HTMLElement): void => {
    const { left, right, top, bottom } = (button.current as HTMLElement).getBoundingClientRect();
    const [isLow, isRight] = [top > innerHeight / 2, left > innerWidth / 2];
    const sides = [
      isLow ? undefined : bottom + GAP,
      isRight ? innerWidth - right : undefined,
      isLow ? innerHeight - top + GAP : undefined,
      isRight ? undefined : left,
    ];
    panel.style.inset = sides.map((side) => (side === undefined ? 'auto' : `${side}px`)).join(' ');
    panel.style.maxHeight = `${(isLow ? top : innerHeight - bottom) - 2 * GAP}px`;
  };
  return (
    <>
      <button ref={button} className={className} aria-label={description} disabled={disabled} popoverTarget={id}>
        {label}
      </button>
      <div
        id={id}
        className="menu"
        popover="auto"
        onBeforeToggle={({ currentTarget }) => place(currentTarget)}
        onClick={({ target, currentTarget }) =>
          (target as HTMLElement).closest('button') && currentTarget.hidePopover()
        }
      >
        {children}
      </div>
    </>
  );
}
