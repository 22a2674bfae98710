/** A relay's operator admits one mailer, as they do organisers. */
import { checkOrganiser } from 'ostraka/core';
import * as v from 'valibot';
import { MAILER_URL, MAILER_URL_RULE } from '../service/config.ts';
import { badInput, type Command, text } from './command.ts';
import { changeConfig } from './relay-settings.ts';

const DEFAULT_URL = 'http://127.0.0.1:8702/';

export const admit: Command = {
  usage: 'KEY --dir D [--url URL]',
  summary: `Admit the mailer with this key, which listens at URL (${DEFAULT_URL}). A running relay notices by itself.`,
  options: { dir: { type: 'string' }, url: { type: 'string' } },
  positionals: 1,
  async run(args) {
    const [key, url] = [args.positionals[0]?.trim().toLowerCase() ?? '', text(args, 'url') ?? DEFAULT_URL];
    if (!v.is(MAILER_URL, url)) throw badInput(`--url must be ${MAILER_URL_RULE}`);
    await changeConfig(args, (config) => {
      checkKey(key);
      if (config.mailer && config.mailer.key !== key)
        throw badInput('this relay admits another mailer; run `ostraka mailer withdraw` first');
      return { ...config, mailer: { key, url } };
    });
    args.print(
      { key, url, admitted: true },
      'Admitted. The relay logs it within a few blocks, once it runs under rules 2 or later.',
    );
  },
};

export const withdraw: Command = {
  usage: '--dir D',
  summary: "Withdraw this relay's admission of its mailer, and stop passing requests on to it.",
  options: { dir: { type: 'string' } },
  positionals: 0,
  async run(args) {
    let key = '';
    await changeConfig(args, ({ mailer, ...config }) => {
      if (!mailer) throw badInput('this relay admits no mailer');
      key = mailer.key;
      return config;
    });
    args.print(
      { key, admitted: false },
      'Withdrawn. The links that it has made still vote, but organisers can no longer reach it here.',
    );
  },
};

/** A mailer's key is of the same kind as an organiser's. */
function checkKey(key: string): void {
  try {
    checkOrganiser(key);
  } catch {
    throw badInput("that is no mailer's public key, which has 64 hex digits");
  }
}
