import { expect, test } from 'vitest';
import { matchPlaces } from '../../../src/methods/places/match.ts';

const label = (name: string, more = {}) => ({ name, code: null, parent: null, rows: 1, days: [1], ...more });
const shown = (...input: Parameters<typeof matchPlaces>) =>
  matchPlaces(...input).matches.map(({ place }) => place);
const project = (...labels) => matchPlaces(labels, []).places;

test('case, spacing and accents join by themselves, under the first name', () => {
  expect(shown([label('Ségou'), label('SEGOU'), label('Ward 1-11'), label('ward 11-1')], [])).toEqual([
    'Ségou',
    'Ségou',
    'Ward 1-11',
    'ward 11-1',
  ]);
});

test("a district under another province than the project's is kept apart, and pointed out", () => {
  const { notices } = matchPlaces(
    [label('Bo', { parent: 'East' })],
    project(label('Bo', { parent: 'South' })),
  );
  expect(notices).toEqual([expect.stringMatching(/Kept apart.*Bo \(East\)/)]);
});

test('a code joins respellings, but not places that report together', () => {
  const labels = [
    label('Marib', { code: '26' }),
    label("Ma'areb", { code: '26', days: [2] }),
    label('Harib', { code: '26' }),
  ];
  expect(shown(labels, [])).toEqual(['Marib', 'Marib', 'Harib']);
});

test('another file’s codes are trusted only if they agree where the names match', () => {
  const known = project(label('Ibb', { code: '11' }), label('Abyan', { code: '12' }));
  expect(shown([label('Ibb', { code: 'YE11' }), label('Abian', { code: 'YE12' })], known)).toEqual([
    'Ibb',
    'Abyan',
  ]);
  expect(shown([label('Ibb', { code: '1' }), label('Lahj', { code: '12' })], known)).toEqual(['Ibb', 'Lahj']);
  expect(shown([label('YE11'), label('YE12')], known)).toEqual(['Ibb', 'Abyan']);
});

test('a likely misspelling is proposed and not merged', () => {
  const labels = [
    label('Galmudug'),
    label('Galmmudug', { days: [2] }),
    label('Ward 1'),
    label('Ward 2', { days: [2] }),
  ];
  const { matches } = matchPlaces(labels, []);
  expect(matches.map(({ suggestion }) => suggestion)).toEqual([null, 'Galmudug', null, null]);
  expect(matches[1].place).toBe('Galmmudug');
});

test('one name under two parents stays apart, in later files too', () => {
  const labels = [
    label('Central', { parent: 'North' }),
    label('Central', { parent: 'South' }),
    label('North', { parent: 'North' }),
  ];
  const names = ['Central (North)', 'Central (South)', 'North'];
  expect(shown(labels, [])).toEqual(names);
  const known = project(...labels);
  expect(shown(labels.toReversed(), known)).toEqual(names.toReversed());
  expect(matchPlaces(labels, known).places).toEqual(known);
  expect(matchPlaces([label('Central')], known).questions[0].message).toContain(
    'Central (North) or Central (South)',
  );
});

test('an alias makes parts of names that report together, and otherwise another name', () => {
  const aliases = { Port: 'Coast', valley: 'Coast' };
  expect(matchPlaces([label('Port'), label('Valley')], [], { aliases }).places).toMatchObject([
    { name: 'Coast', id: 1 },
    { name: 'Port', mergedInto: 1 },
    { name: 'Valley', mergedInto: 1 },
  ]);
  expect(matchPlaces([label('Port'), label('Valley', { days: [2] })], [], { aliases }).places).toMatchObject([
    { name: 'Coast', aliases: ['Port', 'Valley'] },
  ]);
});

test('totals and dropped names are left out, and a slip in a name is asked about', () => {
  const labels = [label('Kenema'), label('Kono'), label('Grand Total')];
  expect(shown(labels, [], { drop: ['KONO'] })).toEqual(['Kenema', null, null]);
  expect(shown([label('National')], [])).toEqual(['National']);
  expect(matchPlaces(labels, [], { drop: ['Kenena'] }).questions[0].message).toContain('"Kenema"');
});
