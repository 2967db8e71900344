import { useEffect, useState, type JSX } from 'react';
import { renderSVG } from 'uqr';
import { LONGEST_LINK, type Page } from '../../../experiment/links/address';
import { CONTROLS, fixesValues, PAGE_PARTS, type Rules } from '../../../experiment/links/rules';
import { allSettings } from '../../../experiment/settings';
import { SLIDERS } from '../../../methods/shared/settings';
import { Dialog } from '../../components/controls/Dialog';
import { Checkbox, Select } from '../../components/controls/inputs';
import { usePage } from '../../state';
import { addressFor } from '../../state/write-address';

/** A denser code cannot be read from across a room. */
const LONGEST_IN_A_CODE = 900;
const FRAME = 'width="100%" height="700" style="border: 0" title="Forgetting Lab"';

const NO_DATA =
  'It names a dataset and does not carry it, so send a file of your own along too, or put it in a class folder.';
const CARRIED: Record<Page, string> = {
  Start: 'It opens the first screen.',
  Lab: `It has the settings, the pins, the metric, the view, the task and the side panel, but not what you chose within a probe. ${NO_DATA}`,
  Studies: `It repeats the study or sweep on show, with all its settings. ${NO_DATA}`,
  Lessons:
    'It opens this lesson at this step, with its sliders as they are. It never carries an answer key or your answers.',
  Runs: 'Experiments stay in this browser. To share one, save it to a file, or reopen it and share that link.',
  Data: 'Datasets stay in this browser. To share one, send its file, or put it in a class folder.',
};

const SLIDER_LABELS = Object.fromEntries(SLIDERS.map((key) => [key, allSettings()[key].label]));

function RuleChoices({ rules, onChange }: { rules: Rules; onChange: (rules: Rules) => void }): JSX.Element {
  const ruleFor = (name: string): string =>
    (['hide', 'lock'] as const).find((rule) => rules[rule].includes(name)) ?? 'free';
  const set = (name: string, chosen: string): void => {
    const list = (rule: 'hide' | 'lock'): string[] => [
      ...rules[rule].filter((other) => other !== name),
      ...(chosen === rule ? [name] : []),
    ];
    onChange({ ...rules, hide: list('hide'), lock: list('lock') });
  };
  return (
    <>
      <Checkbox
        label="Ask each student's name, and give them a seed of their own"
        value={rules.hasOwnSeeds}
        onChange={(hasOwnSeeds) => onChange({ ...rules, hasOwnSeeds })}
      />
      <div className="rule-choices">
        {Object.entries({ ...SLIDER_LABELS, ...CONTROLS, ...PAGE_PARTS }).map(([name, label]) => (
          <div key={name} className="row">
            {label}
            <Select<string>
              label={`Rule for ${label}`}
              value={ruleFor(name)}
              choices={{ free: 'Free', ...(!(name in PAGE_PARTS) && { lock: 'Locked' }), hide: 'Hidden' }}
              onChange={(rule) => set(name, rule)}
            />
          </div>
        ))}
      </div>
    </>
  );
}

function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  return <input type="text" readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />;
}

/** The address always holds what is on show, so sharing is copying it. */
export default function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const state = usePage((all) => all);
  const [rules, setRules] = useState(state.rules);
  const [copied, setCopied] = useState<string>();
  // New rules fix the values that the Lab has now.
  const given = rules === state.rules ? state.given : fixesValues(rules) ? state.lab : undefined;
  const link = new URL(addressFor({ ...state, rules, given }), location.href).href;
  const frame = `<iframe src="${link.replaceAll('&', '&amp;')}" ${FRAME}></iframe>`;
  // Over plain http there is no clipboard, and the person copies it from the box.
  useEffect(() => {
    const copying = navigator.clipboard?.writeText(link);
    copying?.then(() => setCopied(link)).catch(() => undefined);
  }, [link]);
  return (
    <Dialog title="A link to this" onClose={onClose}>
      <Copyable label="Link" text={link} />
      <p role="status">
        <b>{copied === link ? 'Copied.' : 'Copy it from the box.'}</b> {CARRIED[state.page ?? 'Lab']}
      </p>
      {link.includes('&code=') && (
        <p>It carries the code of your plug-ins. Whoever opens it is shown that code, and asked before it runs.</p>
      )}
      {new URL(link).hash.length > LONGEST_LINK && (
        <p className="refusal">This link is too long to open. Save the experiment, and send that file.</p>
      )}
      <details className="for-class">
        <summary>For a class</summary>
        <RuleChoices rules={rules} onChange={setRules} />
        <label className="stacked">
          For a course page
          <Copyable label="HTML for a course page" text={frame} />
        </label>
        {/^(localhost|127\.|\[::1)/.test(location.hostname) && (
          <p className="refusal">
            This address works only on this machine. Open the lab at the one that students will use.
          </p>
        )}
      </details>
      {link.length <= LONGEST_IN_A_CODE && (
        <details className="for-class">
          <summary>As a QR code</summary>{' '}
          <img
            alt="The link as a QR code"
            src={`data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3 }))}`}
          />
        </details>
      )}
    </Dialog>
  );
}
