import { CODE_PAGES } from '../../domain/encodings.ts';
import type { ImportChoices, ImportInspection, ImportQuestion } from '../../domain/ingest.ts';

/** No Western language writes mostly in accented letters, but صنعاء read as Western European is ÕäÚÇÁ. */
function isGarbled(text: string): boolean {
  const accented = text.match(/[À-ÿ]/g)?.length ?? 0;
  return accented > 1 && accented > 2 * (text.match(/[a-z]/gi)?.length ?? 0);
}

/** Asks for the file's script if its headers, places or first rows come out as nonsense. */
export function garbledQuestions(
  { fileNames, columns, places, preview }: ImportInspection,
  { encoding }: ImportChoices,
): ImportQuestion[] {
  const texts = [columns.map(({ header }) => header), places.map(({ name }) => name), ...preview.rows];
  const garbled = texts.flat().find(isGarbled);
  if (encoding || !garbled) return [];
  return [
    {
      step: 'columns',
      message: `${fileNames[0]}: "${garbled.slice(0, 30)}" seems to be in another script, such as Arabic or Cyrillic. Choose which, or save the file as UTF-8.`,
      option: '--encoding windows-1256 for Arabic, windows-1251 for Cyrillic, or the name of another',
      answers: Object.entries(CODE_PAGES).map(([encoding, label]) => ({ label, choices: { encoding } })),
    },
  ];
}
