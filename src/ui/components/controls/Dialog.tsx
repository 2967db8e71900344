import { useEffect, useId, useRef, type JSX, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** It is open for as long as it is rendered. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
    // It belongs to the page that it was opened on.
    const leave = (): void => dialog.current?.close();
    addEventListener('popstate', leave);
    return () => removeEventListener('popstate', leave);
  }, []);
  const close = (): void => dialog.current?.close();
  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      onClick={({ target, currentTarget, clientX, clientY }) => {
        const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
        if (target === currentTarget && (clientX < left || clientX > right || clientY < top || clientY > bottom))
          close();
      }}
    >
      <div className="row">
        <h2 id={id}>{title}</h2>
        <button onClick={close}>Close</button>
      </div>
      <div className="body" tabIndex={0} role="group" aria-labelledby={id}>
        {children}
      </div>
    </dialog>,
    document.body,
  );
}
