import type { MeetingLimits, MeetingSettings } from 'ostraka';
import type { VNode } from 'preact';
import { objection } from '../failure.ts';
import { quorumIn, wholeIn } from '../organiser/numbers.ts';
import { Check, Field } from '../ui/Field.tsx';
import { chairWords, weightWords } from '../words/organiser/index.ts';

const words = chairWords.settings;

/** A meeting's settings, as they are typed. */
export type SettingsDraft = Record<'place' | 'chair' | 'quorum' | 'weightQuorum' | 'maxProxies', string> & {
  proxiesCount: boolean;
};

export function typedSettings({
  place = '',
  chair = '',
  quorum = '',
  weightQuorum = '',
  maxProxies = 2,
  proxiesCount = true,
}: MeetingSettings): SettingsDraft {
  return {
    place,
    chair,
    quorum: `${quorum}`,
    weightQuorum: `${weightQuorum}`,
    maxProxies: `${maxProxies}`,
    proxiesCount,
  };
}

export function settingsOf(
  draft: SettingsDraft,
  isWeighted: boolean,
  { proxies, nameChars }: MeetingLimits,
): MeetingSettings {
  const maxProxies = wholeIn(draft.maxProxies);
  if (maxProxies === undefined || maxProxies > proxies) throw objection(words.badProxies(proxies));
  const line = (field: 'place' | 'chair'): string => {
    if ([...draft[field].trim()].length > nameChars) throw objection(words.long(words[field], nameChars));
    return draft[field].trim();
  };
  return {
    place: line('place'),
    chair: line('chair'),
    quorum: quorumIn(draft.quorum),
    weightQuorum: isWeighted ? quorumIn(draft.weightQuorum) : undefined,
    maxProxies,
    proxiesCount: draft.proxiesCount,
  };
}

interface Props {
  draft: SettingsDraft;
  isWeighted: boolean;
  onChange: (changes: Partial<SettingsDraft>) => void;
}

export function SettingsFields({ draft, isWeighted, onChange }: Props): VNode {
  const bound = (field: Exclude<keyof SettingsDraft, 'proxiesCount'>) => ({
    label: words[field],
    value: draft[field],
    onChange: (value: string) => onChange({ [field]: value }),
  });
  return (
    <>
      <Field secret hint={words.private} {...bound('place')} />
      <Field secret hint={words.private} {...bound('chair')} />
      <Field hint={words.quorumHint} {...bound('quorum')} />
      {isWeighted && <Field hint={weightWords.quorumHint} {...bound('weightQuorum')} />}
      <Field type="count" hint={words.maxProxiesHint} {...bound('maxProxies')} />
      <Check
        label={words.proxiesCount}
        value={draft.proxiesCount}
        onChange={(proxiesCount) => onChange({ proxiesCount })}
      />
    </>
  );
}
