import type { JSX } from 'react';
import { filesOf } from '../../../experiment/catalogue';
import { fileNameOf } from '../../../io/sources';
import { Alert } from '../../components/controls/Alert';
import { FilePicker } from '../../components/controls/FilePicker';
import type { Download } from './useDownload';

interface Props {
  download: Download;
  text: string;
  /** A fuller name, for a screen reader. */
  description?: string;
  disabled?: boolean;
}

/** During the download it becomes a progress bar and a Cancel button. */
export function DownloadButton({ download, text, description, disabled }: Props): JSX.Element {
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
      {text}
    </button>
  );
}

/** After a failure, links to the files and a picker for the saved copies. */
export function ByHand({ download }: { download: Download }): JSX.Element | null {
  const files = filesOf(download.names);
  if (!download.failure) return null;
  return (
    <div className="by-hand">
      <Alert text={`${download.failure} Nothing was kept.`} />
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
