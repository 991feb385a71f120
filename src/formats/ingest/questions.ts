import { describeQuestion, type ImportQuestion } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';

/** Stops the reading at something that only the user can settle. Where nobody can be asked, it is a refusal. */
export class Unsettled extends Refusal {
  questions: ImportQuestion[];

  constructor(...questions: ImportQuestion[]) {
    super(describeQuestion(questions[0]));
    this.questions = questions;
  }
}

/** A question whose answer is a column. */
export function columnQuestion(message: string, role: string, candidates: string[] = []): ImportQuestion {
  return {
    step: 'columns',
    message,
    option: `--column ${role}=HEADER`,
    answers: candidates
      .slice(0, 6)
      .map((header) => ({ label: header, choices: { columns: { [role]: header } } })),
  };
}

/** Asks whether to go on without rows that cannot be read. `fault` describes the first. */
export function badRowsQuestion(fault: string, rows = 1): ImportQuestion {
  const others = rows > 1 ? ` In all, ${counted(rows, 'row')} cannot be read.` : '';
  return {
    step: 'problems',
    message: `${fault}${others} Correct the file, or import it without such rows.`,
    option: '--skip-bad-rows',
    answers: [{ label: 'Import without these rows', choices: { skipBadRows: true } }],
  };
}
