import type { JSX } from 'react';
import { methods } from '../../continual/strategies';
import type { DatasetFacts } from '../../data/dataset';
import { allSettings, seedSetting, settingGroups } from '../../experiment/experiment';
import { labOf, labs } from '../../labs';
import type { LabName } from '../../labs/lab';
import { presets } from '../../labs/presets';
import { addressOf } from '../address';
import { Governed } from '../classroom/Governed';
import { Select, Switch } from '../controls/Select';
import { SettingControl } from '../controls/SettingControl';
import { SLIDERS } from './entries';
import { StrategyPicker } from './StrategyPicker';
import type { Setup } from './useSetup';

interface Props {
  setup: Setup;
  datasets: Pick<DatasetFacts, 'name' | 'kind' | 'checksum'>[];
  onDataset: (checksum?: string) => void;
  onAddData: () => void;
}

const LAB_TITLES = Object.fromEntries(Object.values(labs).map(({ name, title }) => [name, title])) as Record<
  LabName,
  string
>;

function whyIdle(key: string, { runs }: Setup): string | undefined {
  if (runs.some(({ settings }) => key in settings)) return undefined;
  if (key === 'lambdaStart') return 'It is read when λ is auto.';
  const reader = methods.find((method) => key in method.settings);
  return reader
    ? `The chosen strategies ignore this. It acts on ${reader.title}, for one.`
    : 'The chosen data, model and strategies ignore this.';
}

export function Sidebar({ setup, datasets, onDataset, onAddData }: Props): JSX.Element {
  const { experiment, dataset } = setup;
  const lab = labOf(experiment);
  const inView = lab.name === 'social-events' ? ['encoder', ...SLIDERS] : SLIDERS;
  const control = (key: string): JSX.Element => (
    <Governed key={key} name={key}>
      <SettingControl
        name={key}
        setting={allSettings[key]}
        values={experiment.settings[key]}
        idle={whyIdle(key, setup)}
        onCommit={(values) => setup.change({ settings: { [key]: values } })}
      />
    </Governed>
  );
  const dataChoices = {
    '': lab.simulatedName,
    ...Object.fromEntries(
      datasets.filter(({ kind }) => kind === lab.name).map(({ checksum, name }) => [checksum, name]),
    ),
  };

  return (
    <div className="settings">
      <section>
        <Governed name="lab">
          <Switch label="Lab" value={lab.name} choices={LAB_TITLES} onChange={setup.switchTo} />
        </Governed>
        <Governed name="data">
          <div className="row">
            <Select<string>
              label="Dataset"
              value={dataset?.checksum ?? ''}
              choices={dataChoices}
              onChange={(checksum) => onDataset(checksum || undefined)}
            />
            <button onClick={onAddData}>Add data</button>
          </div>
        </Governed>
      </section>
      <Governed name="strategies">
        <section>
          <h2>Strategies</h2>
          <StrategyPicker
            key={lab.name}
            lab={lab}
            chosen={experiment.strategies}
            onChange={(strategies) => setup.change({ strategies })}
          />
        </section>
      </Governed>
      <section>{inView.map(control)}</section>
      <Governed name="more">
        <details>
          <summary>More settings</summary>
          <section>
            <Governed name="seeds">
              <SettingControl
                name="seeds"
                list
                setting={{
                  ...seedSetting,
                  label: 'Seeds',
                  help: 'List several, such as 0, 1, 2, to see the spread that chance gives.',
                }}
                values={experiment.seeds}
                onCommit={(seeds) => setup.change({ seeds })}
              />
            </Governed>
            <h2>Reset to a preset</h2>
            <div className="row wrap">
              {Object.entries(presets)
                .filter(([, preset]) => labOf(preset) === lab)
                .map(([name, { summary }]) => (
                  <button key={name} title={summary} onClick={() => setup.applyPreset(name)}>
                    {name}
                  </button>
                ))}
            </div>
          </section>
          {Object.entries(settingGroups(lab)).map(([group, settings]) => (
            <section key={group}>
              <h2>{group}</h2>
              {Object.keys(settings)
                .filter((key) => !inView.includes(key))
                .map(control)}
            </section>
          ))}
          <p className="help">
            <a href="./licences.txt">The licences of the software in this page</a>
          </p>
        </details>
      </Governed>
      <Governed name="lessons">
        <p className="help invitation">
          New to this?{' '}
          <a href={addressOf({ page: 'Lessons', path: ['watch-it-forget', '1'] })}>Take the two-minute lesson.</a>
        </p>
      </Governed>
    </div>
  );
}
