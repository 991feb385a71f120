import type { Database } from 'better-sqlite3';
import { MOST_HORIZONS, QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { CADENCES } from '../../domain/signal.ts';
import { MOST_TOPICS, WIDEST_CONTEXT } from '../../domain/topic-views.ts';
import { damaged } from './read/failures.ts';
import { readRuns } from './read/runs.ts';
import { EARLIEST_STORED_DAY, LATEST_STORED_DAY, MOST_DOCUMENTS } from './read/stored-values.ts';
import { readTopicModels } from './read/topics.ts';

const HORIZON_BYTES = 8 * QUANTILE_LEVELS.length;

const isDay = (column: string) => `${column} BETWEEN ${EARLIEST_STORED_DAY} AND ${LATEST_STORED_DAY}`;
const is = (type: 'array' | 'object', column: string) => `json_type(${column}) = '${type}'`;

/**
 * What each row of a table must satisfy, chiefly that a size which it claims is backed by its bytes. SQLite knows a
 * blob's length without reading it, so this is quick in a large project. Large JSON is checked when it is read.
 */
const RULES: Record<string, string[]> = {
  imports: [is('array', 'file_names'), is('object', 'choices')],
  signals: [`cadence IN (${CADENCES.map((cadence) => `'${cadence}'`).join()})`],
  observations: [
    isDay('first_report'),
    isDay('last_report'),
    'length(given_values) = 2 * length(last_days)',
    'length(first_days) = length(last_days)',
    'length(known_days) = length(last_days)',
  ],
  measures: [isDay('day')],
  collections: [
    `documents BETWEEN 0 AND ${MOST_DOCUMENTS}`,
    isDay('first_day'),
    isDay('last_day'),
    is('array', 'stop_words'),
  ],
  document_blocks: [
    'length(days) = 4 * (last_id - first_id + 1)',
    'length(place_ids) = length(days)',
    'length(original_ids) = length(days)',
    'length(offsets) = length(days) + 4',
  ],
  label_schemes: [is('array', 'labels')],
  topic_models: [`coalesce(origin ->> '$.settings.topics', 0) BETWEEN 1 AND ${MOST_TOPICS}`],
  topic_bundles: [
    `header ->> 'topics' BETWEEN 1 AND ${MOST_TOPICS}`,
    `header ->> 'context' BETWEEN 0 AND ${WIDEST_CONTEXT}`,
    `header ->> 'documents' BETWEEN 0 AND ${MOST_DOCUMENTS}`,
  ],
  runs: [is('object', 'settings')],
  forecasts: [
    isDay('origin'),
    `horizons BETWEEN 1 AND ${MOST_HORIZONS}`,
    `4 * length(quantiles) = length(place_ids) * horizons * ${HORIZON_BYTES}`,
    `length(whole) = horizons * ${HORIZON_BYTES}`,
  ],
  report: [is('array', "choices, '$.sections'"), is('object', 'choices')],
  decision_settings: [is('object', 'settings')],
};

/** For a project of the current format. A rule about a value that is null holds. */
export function checkContents(database: Database): void {
  const faults = Object.entries(RULES).map(
    ([table, rules]) => `EXISTS (SELECT 1 FROM ${table} WHERE NOT (${rules.join(' AND ')}))`,
  );
  const query = `SELECT (SELECT count(*) FROM project) != 1 OR ${faults.join(' OR ')}`;
  if (database.prepare(query).pluck().get()) throw damaged(database.name);
  // Every summary holds these, so no screen could be shown if they failed later.
  readRuns(database);
  readTopicModels(database);
}
