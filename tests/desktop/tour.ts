import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { writeFiles } from '../../src/workers/sample.ts';
import type { Desktop } from './harness.ts';

/** Reaches the control with the Tab key alone, and presses Enter. */
async function pressByKeyboard({ idle, page }: Desktop, control: Locator): Promise<void> {
  await control.waitFor();
  // The Tab key passes over a button that is disabled while the screen loads.
  await idle();
  const element = await control.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    if (await element!.evaluate((node) => node === node.ownerDocument.activeElement))
      return page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
  }
  throw new Error(`The Tab key does not reach ${control}.`);
}

/**
 * Goes through every screen and tab of the sample, using each main action by keyboard.
 * Calls `visit` wherever there is something to look at.
 */
export async function tourSample(desktop: Desktop, visit: (name: string) => Promise<void>): Promise<void> {
  const { page } = desktop;
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first();
  const press = (name: string | RegExp) => pressByKeyboard(desktop, button(name));
  const chart = (name: RegExp) => page.getByRole('img', { name }).first().waitFor();
  const go = (route: string) => page.evaluate(`location.hash = '${route}'`);
  const stop = async (name: string) => {
    await settle(desktop);
    await visit(name);
  };
  const look = async (route: string) => {
    await go(route);
    await stop(route.slice(1).replace(/\W+/g, '-'));
  };
  const toStep = async (step: number) => {
    await press('Next');
    await page.getByRole('group', { name: new RegExp(`^Step ${step}`) }).waitFor();
  };
  const walk = async (route: string, steps: number) => {
    await look(route);
    for (let step = 2; step <= steps; step++) {
      await toStep(step);
      await stop(`${route.slice(1).replace('/', '-')}-${step}`);
    }
  };
  const switchTo = async (name: string) => {
    await page.getByRole('radio', { name, exact: true }).press('Space');
    await stop(name.toLowerCase().replaceAll(' ', '-'));
  };

  /** A dialog opens by keyboard, and Escape closes it. */
  const inDialog = async (name: string, open: () => Promise<void>) => {
    await open();
    await page.getByRole('dialog').waitFor();
    await stop(name);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  };
  const importAs = async (name: string) => {
    await press('Import');
    await page.getByRole('region', { name: 'What next' }).waitFor();
    await stop(name);
  };

  await button(/simulated outbreak/).waitFor();
  await stop('welcome');
  await press(/simulated outbreak/);
  await button('Bring up to date').waitFor();
  await stop('overview-at-first');

  await pressByKeyboard(desktop, page.getByRole('link', { name: 'make your first forecast' }));
  await button('Refresh with the latest data').waitFor();
  await stop('forecasts-at-first');
  await press(/^Forecast .* ahead/);
  await button('Refresh with the latest data').waitFor({ state: 'detached' });
  await stop('forecasts');
  for (const view of ['Whole area', 'Map', 'One place']) await switchTo(view);
  await press(/^Settings/);
  await stop('forecasts-settings');
  await press(/^Settings/);
  for (const view of ['?view=decisions', '/record']) await look(`/forecasts${view}`);
  await desktop.answerDialog(join(desktop.documents, 'Forecast.xlsx'));
  await walk('/forecasts/export', 4);
  await walk('/forecasts/compare', 2);
  // The quick models are enough to fill the results.
  for (const name of ['Automatic', 'Pooled trees', 'Growth trees'])
    await page.getByRole('checkbox', { name }).press('Space');
  for (const step of [3, 4]) {
    await toStep(step);
    await stop(`forecasts-compare-${step}`);
  }

  await go('/index');
  await press('Compute the index');
  await button('Export CSV').waitFor();
  await stop('index');
  await press(/^Settings/);
  await stop('index-settings');

  await go('/');
  await stop('overview');
  for (const view of ['', '/reports', '/repairs', '/documents', '/values']) await look(`/data${view}`);
  await inDialog('correction-dialog', () => press('Correct…'));
  await switchTo('Corrections made');
  await look('/data/imports');
  await inDialog('undo-dialog', () => press('Undo…'));
  await look('/data/places');
  await switchTo('Map and neighbours');

  await go('/topics');
  await press(/^Find \d+ topics/);
  await button('Label topics').waitFor();
  await stop('topics');
  await switchTo('Over time');
  await look('/topics/label');

  await go('/labelling');
  await page.getByLabel('Your name').pressSequentially('Annotator A');
  await page.keyboard.press('Enter');
  await page.getByLabel('Article', { exact: true }).waitFor();
  await stop('labelling');
  await page.keyboard.press('n');
  await page.getByText('You have labelled 1 ').waitFor();
  for (const view of ['scheme', 'team']) await look(`/labelling/${view}`);
  await press('Start settling');
  await stop('labelling-settling');

  await go('/interventions');
  await press('Estimate changes');
  await chart(/by place and week/);
  await stop('interventions');
  await inDialog('interventions-week', async () => {
    for (const key of ['End', 'ArrowLeft', 'Enter']) await page.getByRole('application').press(key);
  });
  await go('/interventions/documents');
  await press(/^Classify/);
  await chart(/^Which topics speak/);
  await stop('interventions-documents');
  await walk('/interventions/compare', 2);
  await press('Next');
  await chart(/^Precision and recall/);
  await stop('interventions-compare-3');
  await look('/report');

  await go('/forecasts');
  await press(/^Settings/);
  await page.getByRole('textbox', { name: 'Weeks ahead' }).fill('1');
  const model = page.getByRole('combobox', { name: 'Model' });
  for (const key of ['Enter', 'ArrowDown', 'Enter']) await model.press(key);
  await press('Forecast 1 week ahead');
  await chart(/^What moved the forecast/);
  await stop('calm');

  await look('/data/import');
  const { issues } = await writeFiles({ folder: desktop.documents });
  await desktop.answerDialog(...issues[0].files);
  await desktop.answerDialog(join(desktop.documents, 'Simulated outbreak.epidesk'));
  await press('Choose files…');
  await page.getByText('Holds').first().waitFor();
  await stop('import-file');
  for (const [index, name] of ['import', 'import-places', 'import-check'].entries()) {
    await toStep(index + 2);
    await stop(name);
  }
  await importAs('import-done');
  await desktop.dropFiles('main', issues[1].files);
  await page.getByRole('group', { name: /See what is new$/ }).waitFor();
  await stop('update');
  await importAs('update-done');
  await inDialog('manual', () => press('Manual'));
}

/** Waits until nothing is loading, and nothing is fading in or out. */
async function settle({ idle, page }: Desktop): Promise<void> {
  await idle();
  await page.waitForFunction(
    () => !document.querySelector('[class*="-enter-active"], [class*="-leave-active"]'),
  );
}
