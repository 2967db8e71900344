import { lazy, Suspense, useState, type JSX } from 'react';
import { hasRelaxedSimd } from '../../compute/relaxed-simd';
import { count } from '../../core/text';
import { TABS, type Page } from '../../experiment/links/address';
import { rulePairs } from '../../experiment/links/rules';
import { Icon } from '../components/controls/Icon';
import { Restricted } from '../pages/classroom/Restricted';
import { changeAppearance, useAppearance } from '../services/appearance';
import { chooseBackend, pool, useBackend } from '../services/pool';
import { store, usePage } from '../state';
import { goTo } from '../state/changes';
import { useOffline } from './offline';

const ShareDialog = lazy(() => import('../pages/classroom/ShareDialog'));
const SpeedDialog = lazy(() => import('./SpeedDialog'));
const HandInDialog = lazy(() => import('../pages/classroom/HandInDialog'));

const SIMD = hasRelaxedSimd() ? 'relaxed SIMD' : 'SIMD';

export function Header({ page, hasGpu }: { page?: Page; hasGpu: boolean }): JSX.Element {
  const { isDark, isLarge } = useAppearance();
  const isOnGpu = useBackend().backend === 'webgpu';
  const hide = usePage(({ rules }) => rules.hide);
  const hasRules = usePage(({ rules }) => rulePairs(rules).length > 0);
  const worksOffline = useOffline().isReady;
  const [dialog, setDialog] = useState<'share' | 'hand in' | 'speed'>();
  const close = (): void => setDialog(undefined);
  const isOffered = (name: Page): boolean =>
    !hide.includes('tabs') && (name === 'Lab' || name === page || !hide.includes(name.toLowerCase()));
  return (
    <header className="header">
      <h1>
        <a href={hasRules ? undefined : '#/start'}>
          <img src="./icon.svg" alt="" width="20" height="20" />
          Forgetting Lab
        </a>
      </h1>
      <nav aria-label="Pages">
        {TABS.filter(isOffered).map((name) => (
          <button key={name} aria-current={name === page ? 'page' : undefined} onClick={() => store.step(goTo(name))}>
            {name}
          </button>
        ))}
      </nav>
      <button className="backend muted quiet" title="Measure this machine's speed" onClick={() => setDialog('speed')}>
        <span>
          {isOnGpu ? 'GPU' : 'CPU'}
          <span className="detail">
            {' '}
            ({isOnGpu ? 'WebGPU' : SIMD}) · {count(pool.size, 'worker')}
            {worksOffline && ' · works offline'}
          </span>
        </span>
      </button>
      {!isSecureContext && <span className="plain-http muted">The GPU and offline use need HTTPS.</span>}
      {hasGpu && (
        <button
          onClick={() => chooseBackend(isOnGpu ? 'wasm' : 'webgpu')}
          title="Until you choose, the lab uses whichever is quicker for the run."
        >
          Use the {isOnGpu ? 'CPU' : 'GPU'}
        </button>
      )}
      <div className="row tools">
        <button aria-label="Hand in" title="Save your work for your teacher" onClick={() => setDialog('hand in')}>
          <Icon name="handIn" /> <b>Hand in</b>
        </button>
        <Restricted name="share">
          <button aria-label="Share" onClick={() => setDialog('share')}>
            <Icon name="share" /> <span>Share</span>
          </button>
        </Restricted>
        <button
          aria-label="Projector size"
          title="Larger, for a projector"
          aria-pressed={isLarge}
          onClick={() => changeAppearance({ isLarge: !isLarge })}
        >
          <Icon name="screen" /> <span>Projector</span>
        </button>
        <button aria-label="Dark theme" aria-pressed={isDark} onClick={() => changeAppearance({ isDark: !isDark })}>
          <Icon name="moon" /> <span>Dark</span>
        </button>
      </div>
      <Suspense>
        {dialog === 'share' && <ShareDialog onClose={close} />}
        {dialog === 'hand in' && <HandInDialog onClose={close} />}
        {dialog === 'speed' && <SpeedDialog hasGpu={hasGpu} onClose={close} />}
      </Suspense>
    </header>
  );
}
