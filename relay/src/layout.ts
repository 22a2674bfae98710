/** Where this program's parts are. A checkout runs the sources, and a package their compiled copies in `dist`. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const isSource = import.meta.url.endsWith('.ts');
const part = (name: string): URL => new URL(`${name}.${isSource ? 'ts' : 'js'}`, import.meta.url);

export const CLI = part('cli');
export const JOB_WORKER = part('service/job-worker');
export const PAGES = fileURLToPath(new URL(isSource ? '../../dist/pages' : '../../pages', import.meta.url));

const MANIFEST = new URL(isSource ? '../../package.json' : '../../../package.json', import.meta.url);
export const RELEASE: string = JSON.parse(readFileSync(MANIFEST, 'utf8')).version;
