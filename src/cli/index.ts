import { Command } from 'commander';
import { Cancelled, Refusal } from '../domain/refusal.ts';
import { APP_VERSION } from '../domain/version.ts';
import { addBacktestCommand } from './backtest.ts';
import { addBriefingCommand } from './briefing.ts';
import { addClassifyCommand } from './classify.ts';
import { addCorrectionCommands } from './corrections.ts';
import { addDecisionCommands } from './decisions.ts';
import { addDemoCommand } from './demo.ts';
import { addDocumentsCommand } from './documents.ts';
import { addExplainCommand } from './explain.ts';
import { addForecastCommands } from './forecast.ts';
import { addImportCommand } from './import.ts';
import { addLabelCommand } from './label.ts';
import { addInterventionsCommand } from './interventions.ts';
import { addModelsCommand } from './models.ts';
import { addNeighboursCommand } from './neighbours.ts';
import { addOpenCommand } from './open.ts';
import { tell } from './output.ts';
import { addRecordCommand } from './record.ts';
import { addRefreshCommand } from './refresh.ts';
import { addReportCommand } from './report.ts';
import { addResumeCommand } from './resume.ts';
import { addSchemeCommand } from './scheme.ts';
import { addSeriesCommand } from './series.ts';
import { addIndexCommands } from './synthetic-index.ts';
import { addTeamCommands } from './teams.ts';
import { addTopicsCommand } from './topics.ts';
import { addUpdateCommand } from './update.ts';

const program = new Command('epidesk')
  .description('An offline workbench for outbreak analysis')
  .version(APP_VERSION)
  .showHelpAfterError('Add --help to see what the command takes.');

addOpenCommand(program);
addDemoCommand(program);
addImportCommand(program);
addRefreshCommand(program);
addResumeCommand(program);
addUpdateCommand(program);
addReportCommand(program);
addBriefingCommand(program);
addSeriesCommand(program);
addCorrectionCommands(program);
addNeighboursCommand(program);
addDocumentsCommand(program);
addForecastCommands(program);
addDecisionCommands(program);
addExplainCommand(program);
addBacktestCommand(program);
addRecordCommand(program);
addModelsCommand(program);
addIndexCommands(program);
addTopicsCommand(program);
addSchemeCommand(program);
addInterventionsCommand(program);
addLabelCommand(program);
addTeamCommands(program);
addClassifyCommand(program);

// A reader such as `head` may stop early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  // Left to find the words itself, Commander miscounts them on a package's Electron.
  await program.parseAsync(process.argv);
} catch (error) {
  if (!(error instanceof Refusal || error instanceof Cancelled)) throw error;
  tell(error.message);
  process.exitCode = error instanceof Cancelled ? 130 : 1;
}
