import { pathToFileURL } from 'node:url';
import './node-sockets.cjs';

await import(pathToFileURL(process.env.EPIDESK_MAIN).href);
