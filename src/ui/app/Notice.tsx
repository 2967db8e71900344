import { useEffect, type JSX } from 'react';
import { useMessages } from '../services/messages';

const SUCCESS_MS = 7000;

export function Notice({ kind }: { kind: 'latest' | 'storageWarning' }): JSX.Element | null {
  const message = useMessages((messages) => messages[kind]);
  useEffect(() => {
    if (message?.tone !== 'good') return;
    const timer = setTimeout(() => useMessages.setState({ [kind]: undefined }), SUCCESS_MS);
    return () => clearTimeout(timer);
  }, [message, kind]);

  if (!message) return null;
  return (
    <div className={`notice ${message.tone}`} role={message.tone === 'good' ? 'status' : 'alert'}>
      <span>{message.text}</span>
      {message.action && <button onClick={message.action.run}>{message.action.label}</button>}
      <button className="quiet" aria-label="Dismiss" onClick={() => useMessages.setState({ [kind]: undefined })}>
        ×
      </button>
    </div>
  );
}
