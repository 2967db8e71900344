import { useId, useLayoutEffect, useRef, type JSX, type ReactNode } from 'react';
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
  const close = (): void => dialog.current?.close();
  // It opens in the same commit that renders it, or a quick Escape would come before it and be lost.
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
    // Back and Forward close it.
    addEventListener('popstate', close);
    return () => removeEventListener('popstate', close);
  }, []);

  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      onClick={({ target, currentTarget, clientX, clientY }) => {
        // A click on the backdrop is reported on the dialog, outside its box.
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
