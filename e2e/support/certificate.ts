import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes `certificate.pem`, which signs itself, and `key.pem` in the folder. */
export function makeCertificate(dir: string, addresses = ['127.0.0.1']) {
  const names = addresses.map((address) => `IP:${address}`).join(',');
  const subject = ['-subj', '/CN=test', '-addext', `subjectAltName=${names}`];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', 'key.pem'];
  execFileSync('openssl', ['req', '-x509', ...key, ...subject, '-out', 'certificate.pem'], {
    cwd: dir,
    stdio: 'ignore',
  });
  const read = (name: string) => readFileSync(join(dir, name), 'utf8');
  return { cert: read('certificate.pem'), key: read('key.pem') };
}
