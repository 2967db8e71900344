import type { JSX } from 'react';
import { methods } from '../../continual/strategies';
import { allSettings, seedSetting, settingGroups } from '../../experiment/experiment';
import type { RunSpec } from '../../experiment/runs';
import { labOf, labs } from '../../labs';
import type { LabName } from '../../labs/lab';
import { presets } from '../../labs/presets';
import { Governed } from '../classroom/Governed';
import { Select, Switch } from '../controls/Select';
import { SettingControl } from '../controls/SettingControl';
import { chooseDataset } from '../datasets/choose';
import { useDatasets } from '../datasets/useDatasets';
import { reporting } from '../messages';
import { store, useAddressOf } from '../state';
import { applyPreset, editLab, showData, switchLab } from '../state/changes';
import type { Chosen } from '../state/state';
import { mainSettings } from './entries';
import { StrategyPicker } from './StrategyPicker';

const LAB_TITLES = Object.fromEntries(Object.values(labs).map(({ name, title }) => [name, title])) as Record<
  LabName,
  string
>;

function whyIdle(key: string, runs: RunSpec[]): string | undefined {
  if (runs.some(({ settings }) => key in settings)) return undefined;
  if (key === 'lambdaStart') return 'It is read when λ is auto.';
  const reader = methods.find((method) => key in method.settings);
  return reader
    ? `The chosen strategies ignore this. It acts on ${reader.title}, for one.`
    : 'The chosen data, model and strategies ignore this.';
}

export function Sidebar({ chosen: { experiment, dataset }, runs }: { chosen: Chosen; runs: RunSpec[] }): JSX.Element {
  const { list, offered } = useDatasets();
  const firstLesson = useAddressOf({ page: 'Lessons', path: ['watch-it-forget', '1'] });
  const lab = labOf(experiment);
  const inView = mainSettings(lab);
  const control = (key: string): JSX.Element => (
    <Governed key={key} name={key}>
      <SettingControl
        name={key}
        setting={allSettings[key]}
        values={experiment.settings[key]}
        idle={whyIdle(key, runs)}
        onCommit={(values) => store.step(editLab({ settings: { [key]: values } }))}
      />
    </Governed>
  );
  const dataChoices = {
    '': lab.simulatedName,
    ...Object.fromEntries(
      [...list, ...offered].filter(({ kind }) => kind === lab.name).map(({ checksum, name }) => [checksum, name]),
    ),
  };

  return (
    <div className="settings">
      <section>
        <Governed name="lab">
          <Switch
            label="Lab"
            value={lab.name}
            choices={LAB_TITLES}
            onChange={reporting((name: LabName) => store.step(switchLab(name)))}
          />
        </Governed>
        <Governed name="data">
          <div className="row">
            <Select<string>
              label="Dataset"
              value={dataset?.checksum ?? ''}
              choices={dataChoices}
              onChange={(checksum) => chooseDataset(checksum || undefined)}
            />
            <button onClick={() => store.step(showData())}>Add data</button>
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
            onChange={reporting((strategies: string[]) => store.step(editLab({ strategies })))}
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
                onCommit={(seeds) => store.step(editLab({ seeds }))}
              />
            </Governed>
            <h2>Reset to a preset</h2>
            <div className="row wrap">
              {Object.entries(presets)
                .filter(([, preset]) => labOf(preset) === lab)
                .map(([name, { summary }]) => (
                  <button key={name} title={summary} onClick={reporting(() => store.step(applyPreset(name)))}>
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
          New to this? <a href={firstLesson}>Take the two-minute lesson.</a>
        </p>
      </Governed>
    </div>
  );
}
