import type { MenuCommand, Reply } from '../domain/desktop.ts';
import type { WorkspaceEvent } from '../domain/project.ts';
import type { OperationInput, OperationName, OperationResult } from '../main/operations/index.ts';

/** All that the page can ask of the main process. It may name only files that the user chose through it. */
export interface Bridge {
  call<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
  ): Promise<Reply<OperationResult<Name>>>;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: WorkspaceEvent | { type: 'menu'; command: MenuCommand }) => void): () => void;
  chooseFiles(
    purpose: 'project' | 'data' | 'dataFolder' | 'topicModel' | 'embeddings' | 'batches',
  ): Promise<string[]>;
  chooseFolder(): Promise<string | null>;
  /** The user has already agreed to replace a file that exists. */
  chooseSavePath(suggestion: { name: string; extension: string }): Promise<string | null>;
  /** The paths of files dropped on the window. */
  acceptDropped(files: File[]): Promise<string[]>;
  /** The path of a temporary file with these cells. */
  acceptPasted(text: string): Promise<string[]>;
  /** A free path for the sample project, in the user's documents. */
  samplePath(): Promise<string>;
  showInFolder(path: string): Promise<void>;
}
