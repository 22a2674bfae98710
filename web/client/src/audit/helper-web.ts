import { help } from './share.ts';

help(
  (hear) => addEventListener('message', ({ data }) => hear(data)),
  (reply) => postMessage(reply),
).catch(reportError);
