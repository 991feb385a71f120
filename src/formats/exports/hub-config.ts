import { parse } from 'csv-parse/sync';
import { formatDay } from '../../domain/day.ts';
import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { csvText } from './csv.ts';
import { forecastLocations, signalTitle, type ForecastExport } from './forecast-rows.ts';

const schemaOf = (name: string) =>
  `https://raw.githubusercontent.com/hubverse-org/schemas/main/v6.0.0/${name}-schema.json`;

/** The schema's limit on a target's name and units. */
const LONGEST_TITLE = 100;

export const shortened = (text: string, length: number) => [...text].slice(0, length).join('').trimEnd();

const required = (values: unknown[]) => ({ required: values, optional: null });
const optional = (values: unknown[]) => ({ required: null, optional: values });

export function tasksConfig(source: ForecastExport, target: string) {
  const { forecast, observed, targetDays } = source.view;
  const { signal, step } = observed;
  // Locations must match the CSV files, in which a name that looks like a formula has an apostrophe.
  const [locations] = parse(csvText([forecastLocations(source).map(({ name }) => name)]));
  const modelTask = {
    task_ids: {
      reference_date: optional([formatDay(forecast.origin)]),
      target: required([target]),
      horizon: optional(targetDays.map((_, index) => index + 1)),
      location: optional(locations),
      target_end_date: optional(targetDays.map(formatDay)),
    },
    output_type: {
      quantile: {
        output_type_id: { required: QUANTILE_LEVELS },
        value: { type: 'double', minimum: 0 },
        is_required: true,
      },
    },
    target_metadata: [
      {
        target_id: target,
        target_name: shortened(signalTitle(source), LONGEST_TITLE),
        target_units: shortened(signal.unit || 'count', LONGEST_TITLE),
        target_keys: { target },
        description: `Horizon h is the h-th ${step} after reference_date, the last day whose data were used.`,
        target_type: 'continuous',
        // The schema's time units have no fortnight.
        ...(step === 'fortnight' ? { is_step_ahead: false } : { is_step_ahead: true, time_unit: step }),
      },
    ],
  };
  return {
    schema_version: schemaOf('tasks'),
    rounds: [
      {
        round_id_from_variable: true,
        round_id: 'reference_date',
        model_tasks: [modelTask],
        submissions_due: { relative_to: 'reference_date', start: 0, end: targetDays[0] - forecast.origin },
      },
    ],
    output_type_id_datatype: 'auto',
    derived_task_ids: ['target_end_date'],
  };
}

/** The schema requires a maintainer and a repository. Whoever publishes the hub fills them in. */
export function adminConfig(source: ForecastExport) {
  return {
    schema_version: schemaOf('admin'),
    name: `Forecasts of ${signalTitle(source)}`,
    maintainer: '',
    contact: {},
    repository: { host: 'github', owner: '', name: '' },
    file_format: ['csv'],
    timezone: 'Africa/Abidjan', // The schema's list has no UTC; this zone keeps it all year.
  };
}

export const TARGET_DATA_CONFIG = {
  schema_version: schemaOf('target-data'),
  observable_unit: ['target_end_date', 'target', 'location'],
  date_col: 'target_end_date',
  versioned: false,
};

export const MODEL_METADATA_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema',
  title: 'Model metadata',
  type: 'object',
  properties: {
    team_abbr: { type: 'string', pattern: '^\\w+$' },
    model_abbr: { type: 'string', pattern: '^\\w+$' },
    data_inputs: { type: 'string' },
    methods: { type: 'string' },
  },
  required: ['team_abbr', 'model_abbr'],
};
