/** The script of the thread that marks one submission. */
import { parentPort, workerData } from 'node:worker_threads';
import { loadEngineFor } from '../../api/load.node.ts';
import { mark } from './marking.ts';

await loadEngineFor(workerData.harness);
parentPort?.postMessage(await mark(workerData));
