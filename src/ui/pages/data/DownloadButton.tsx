import type { JSX, ReactNode } from 'react';
import { filesOf } from '../../../experiment/catalogue';
import { fileNameOf } from '../../../io/sources';
import { FilePicker } from '../../components/controls/FilePicker';
import type { Download } from './useDownload';

interface Props {
  download: Download;
  description: string;
  disabled?: boolean;
  children: ReactNode;
}

/** While the download goes on, its bar and a way to cancel it. */
export function DownloadButton({ download, description, disabled, children }: Props): JSX.Element {
  const { progress } = download;
  return progress ? (
    <span className="row">
      <label className="row muted">
        {progress.stage} <progress value={progress.share} />
      </label>
      <button onClick={download.cancel}>Cancel</button>
    </span>
  ) : (
    <button aria-label={description} disabled={disabled} onClick={() => download.start()}>
      {children}
    </button>
  );
}

/** After a failure, the links to the files and a place to hand them in. */
export function ByHand({ download }: { download: Download }): JSX.Element | null {
  const files = filesOf(download.names);
  if (!download.failure) return null;
  return (
    <div className="by-hand">
      <p className="refusal" role="alert">
        {download.failure} Nothing was kept.
      </p>
      <p className="row wrap">
        Save {files.length > 1 ? 'these' : 'this'} by hand:
        {files.map(({ path, url }) => (
          <a key={path} href={url} target="_blank" rel="noreferrer">
            {fileNameOf(path)}
          </a>
        ))}
        <FilePicker onPick={download.start}>Choose the saved {files.length > 1 ? 'files' : 'file'}</FilePicker>
      </p>
    </div>
  );
}
