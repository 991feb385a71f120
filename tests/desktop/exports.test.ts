import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../src/main/operations/index.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const scratch = scratchFolder();

describeDesktop('exporting a forecast to other systems', () => {
  let desktop: Desktop;

  const press = (name: string) => desktop.page.getByRole('button', { name, exact: true }).first().click();
  const pick = (label: string) => desktop.page.locator('label', { hasText: label }).click();
  const shows = (text: string) => desktop.page.getByText(text).waitFor();

  async function saveAs(name: string): Promise<string> {
    const path = join(desktop.documents, name);
    await desktop.answerDialog(path);
    await press('Next');
    await press('Save in another format');
    return readFileSync(path, 'utf8');
  }

  async function openFormats(): Promise<void> {
    await desktop.page.getByRole('link', { name: 'Forecasts', exact: true }).click();
    await press('Export');
    await desktop.idle();
    await press('Next');
    await desktop.page.getByRole('img', { name: 'Forecast by place' }).waitFor();
    await desktop.idle();
    await press('Next');
  }

  async function projectWithCodes(): Promise<string> {
    const rows = ['03', '10', '17', '24', '31'].flatMap((date) => [
      `2021-01-${date},Bo,SL01,8`,
      `2021-01-${date},Kono,SL02,5`,
    ]);
    const file = scratch('cases.csv', ['week ending,district,pcode,cases', ...rows].join('\n'));
    const path = scratch('coded.epidesk');
    const workspace = new Workspace({ settingsFolder: scratch('settings') });
    await workspace.call('import.commit', {
      files: [file],
      create: path,
      choices: { kind: 'counts', counts: 'new' },
    });
    await workspace.call('forecast.run', { model: 'flat' });
    await workspace.dispose();
    return path;
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.getByRole('button', { name: /simulated outbreak/ }).click();
    await openFormats();
  });

  afterAll(() => desktop?.close());

  test('HXL and GeoJSON say that the data are simulated', async () => {
    await pick('HXL-tagged CSV');
    expect(await saveAs('forecast.csv')).toMatch(/#loc\+name.*\n.*\(simulated\)/);
    await pick('GeoJSON map');
    expect(JSON.parse(await saveAs('forecast.geojson')).features[0]).toMatchObject({
      properties: { signal: 'cases (simulated)' },
      geometry: { type: 'MultiPolygon' },
    });
  });

  test('a hub is replaced only by a second press', async () => {
    const folder = join(desktop.documents, 'hub');
    const tasks = join(folder, 'hub-config', 'tasks.json');
    mkdirSync(join(folder, 'hub-config'), { recursive: true });
    writeFileSync(tasks, 'mine');
    await pick('Hubverse folder');
    await desktop.answerDialog(folder);
    await press('Next');
    await shows('Nothing was saved');
    expect(readFileSync(tasks, 'utf8')).toBe('mine');
    await press('Replace it');
    await press('Save in another format');
    expect(JSON.parse(readFileSync(tasks, 'utf8')).rounds).toHaveLength(1);
    expect(desktop.errors).toEqual([]);
  });

  test('DHIS2 asks for missing ids before it asks for a file', async () => {
    await desktop.close();
    desktop = await launchDesktop({ project: await projectWithCodes() });
    await openFormats();
    await pick('DHIS2 data values');
    await press('Next');
    await shows('has no id');
    await desktop.screenshot('export-dhis2');
    await desktop.page.getByRole('textbox', { name: 'Median' }).fill('MEDIAN');
    await desktop.page.getByRole('textbox', { name: '97.5% quantile' }).fill('HIGH');
    await press('Remove the 2.5% quantile');
    const { dataValues } = JSON.parse(await saveAs('values.json'));
    expect(new Set(dataValues.map((value) => value.dataElement))).toEqual(new Set(['MEDIAN', 'HIGH']));
  });
});
