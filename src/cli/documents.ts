import type { Command } from 'commander';
import type { Coverage, SearchResult } from '../domain/collection.ts';
import { formatDay } from '../domain/day.ts';
import { foldText } from '../domain/names.ts';
import type { Place } from '../domain/place.ts';
import { counted, formatNumber } from '../domain/words.ts';
import { parseList, parseWholeNumber } from './options.ts';
import { print, tell, textTable } from './output.ts';
import { withProject } from './workspace.ts';

interface DocumentOptions {
  on?: string;
  search?: string;
  limit?: number;
  stopWords?: string[];
  keepWords?: string[];
  language?: string;
}

const EXCERPT_LENGTH = 160;

function describeCoverage({ documents, repeats, undated, weeks, places, counts }: Coverage): string {
  const rows = places.map((place, row) => {
    const covered = weeks.filter((_, week) => counts[row * weeks.length + week] > 0);
    const ends = [covered[0], covered.at(-1)].map((week) => (week === undefined ? '' : formatDay(week)));
    return [place.name, formatNumber(place.documents), formatNumber(covered.length), ...ends];
  });
  return (
    `${counted(documents, 'document')} over ${counted(weeks.length, 'week')}, with ${counted(repeats, 'repeat')} and ${formatNumber(undated)} undated.\n` +
    textTable({ headers: ['Place', 'Documents', 'Weeks', 'First week ends', 'Last week ends'], rows })
  );
}

function describeMatches({ total, documents }: SearchResult, places: Place[]): string {
  const entries = documents.map(({ givenId, day, placeId, text, spans }) => {
    const start = Math.max(0, (spans[0]?.start ?? 0) - EXCERPT_LENGTH / 2);
    const excerpt = text.slice(start, start + EXCERPT_LENGTH).replace(/\s+/g, ' ');
    const heading = [givenId, day !== null && formatDay(day), places.find(({ id }) => id === placeId)?.name];
    return `${heading.filter(Boolean).join('  ')}\n  ${excerpt}\n`;
  });
  const shown = total > documents.length ? ` The newest ${documents.length}:` : '';
  return `${counted(total, 'document')} found.${shown}\n${entries.join('')}`;
}

export function addDocumentsCommand(program: Command): void {
  program
    .command('documents')
    .description('show the places and weeks that documents cover, search them, or change their stop words')
    .argument('<project>', 'the project file')
    .option('--on <name>', 'which collection (default: the only one)')
    .option('--search <text>', 'find documents with all these words; put a phrase in double quotes')
    .option('--limit <count>', 'how many to show (default: 20)', parseWholeNumber)
    .option('--stop-words <words>', 'add words that topics leave out, with commas between', parseList)
    .option('--keep-words <words>', 'take words off your own stop words', parseList)
    .option('--language <code>', 'whose stop words to use, such as fr (default: found from the text)')
    .action(
      (
        project: string,
        { on: collection, search, limit, stopWords, keepWords, language }: DocumentOptions,
      ) => {
        const changesWords = Boolean(stopWords ?? keepWords ?? language);
        return withProject(
          project,
          async (workspace) => {
            if (changesWords) {
              const earlier = await workspace.call('documents.stopWords', { collection });
              const kept = keepWords?.map(foldText) ?? [];
              const words = [
                ...earlier.words.filter((word) => !kept.includes(foldText(word))),
                ...(stopWords ?? []),
              ];
              const now = await workspace.call('documents.setStopWords', { collection, words, language });
              const { name } = now.languages.find(({ code }) => code === now.language)!;
              tell(
                `Topics leave out the ${name} stop words${now.words.length > 0 ? `, and yours: ${now.words.join(', ')}` : ''}.`,
              );
            }
            if (search !== undefined) {
              const found = await workspace.call('documents.search', { collection, query: search, limit });
              print(describeMatches(found, (await workspace.call('project.summary', {}))!.places));
            } else if (!changesWords)
              print(describeCoverage(await workspace.call('documents.coverage', { collection })));
          },
          { readOnly: !changesWords },
        );
      },
    );
}
