import { describeDay } from '../../domain/day.ts';
import { formatNumber, formatPercent } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { aside, markup, staleNote, table } from './markup.ts';

const MOST_ROWS = 15;
const LEAST_CHANCE = 0.05;

export function interventionsSection({ timeline }: ReportContent) {
  if (!timeline) return undefined;
  const { places, weeks, labels, probabilities, recorded, documents, model } = timeline;
  const rows = places
    .flatMap(({ name }, place) => {
      const cell = (place + 1) * weeks.length - 1;
      return labels.map((label, column) => {
        const at = cell * labels.length + column;
        return { name, label, chance: probabilities[at], recorded: recorded[at], articles: documents[cell] };
      });
    })
    .filter(({ chance, articles }) => chance >= LEAST_CHANCE && (articles > 0 || model === 'no-text'))
    .sort((one, other) => other.chance - one.chance)
    .slice(0, MOST_ROWS)
    .map(({ name, label, chance, articles, recorded }) => [
      name,
      label,
      formatPercent(chance),
      formatNumber(articles),
      recorded ? 'yes' : '',
    ]);
  return markup`<p>${timeline.finding}</p>${staleNote(timeline.stale, 'timeline')}
${
  rows.length > 0 &&
  markup`<h3>The likeliest changes in the week to ${describeDay(weeks.at(-1)!)}</h3>
${table(['Place', 'Measure', 'Chance of a change', 'Articles', 'Recorded'], rows)}
${aside('These chances are a model’s estimates. No news does not mean that nothing changed.')}`
}`;
}
