import { afterAll, beforeAll, expect, test } from 'vitest';
import { SHOWN_PLACES } from '../../src/domain/briefing.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('the overview of the simulated sample', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  const card = (name: string) => page.getByRole('region', { name });
  const update = () => page.getByRole('button', { name: 'Bring up to date' });

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await page.getByRole('button', { name: /simulated outbreak/ }).click();
  });

  afterAll(() => desktop?.close());

  test('one click renews the forecast and adds the index to what the reports say', async () => {
    await card('What changed').getByRole('link', { name: 'Alerts' }).waitFor();
    await update().click();
    await desktop.idle();
    await update().waitFor({ state: 'detached' });
    const { findings, places, missing } = await desktop.call('briefing.view');
    expect(missing).toEqual([]);
    expect(findings.map(({ subject }) => subject)).toEqual(
      expect.arrayContaining(['reports', 'forecast', 'index']),
    );
    for (const { text } of findings) await page.getByText(text).waitFor();
    expect(await card('Where to look first').locator('strong').allInnerTexts()).toEqual(
      places.slice(0, SHOWN_PLACES).map(({ name }) => name),
    );
    await desktop.screenshot('briefing');
  });

  test('a reason leads to its place', async () => {
    const { name, text } = (await desktop.call('briefing.view')).places
      .flatMap(({ name, reasons }) => reasons.map((reason) => ({ name, ...reason })))
      .find(({ kind }) => kind === 'reproduction');
    await card('Where to look first').getByRole('link', { name: text }).first().click();
    await page.getByRole('heading', { name: `${name}: reproduction number` }).waitFor();
    await page.getByRole('link', { name: 'Overview' }).click();
    await desktop.idle();
  });

  test('a stale result is marked, and gives no place a reason', async () => {
    const [{ key, applied }] = (await desktop.call('series.overview', { signal: 'cases' })).repairs;
    await desktop.call('repairs.switch', { signal: 'cases', key, applied: !applied });
    await expect.poll(() => card('What changed').getByText('(out of date)').count()).toBe(2);
    const { places } = await desktop.call('briefing.view');
    const kinds = places.flatMap(({ reasons }) => reasons.map(({ kind }) => kind));
    expect(kinds.filter((kind) => ['rising', 'index'].includes(kind))).toEqual([]);
    await update().waitFor();
  });

  test('a finding leads to the top of its screen', async () => {
    const scrolled = () => page.getByRole('main').evaluate((main) => main.scrollTop);
    const link = card('What changed').getByRole('link', { name: 'Index and spread' });
    await link.evaluate((element) => element.scrollIntoView());
    expect(await scrolled()).toBeGreaterThan(0);
    await link.click();
    await page.getByRole('heading', { name: 'Index', exact: true }).waitFor();
    expect(await scrolled()).toBe(0);
    expect(desktop.errors).toEqual([]);
  });
});
