import type { NamedKey } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { objection } from '../failure.ts';
import { nameOf } from '../meeting/naming.ts';
import { meetingWords } from '../words/meeting/index.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Chairing } from './chairing.tsx';
import { MemberPicker } from './MemberPicker.tsx';

const words = chairWords.proxies;

/** The proxies of this meeting, which the secretary records by name. */
export function Proxies({ isEditable, ...props }: Chairing & { isEditable: boolean }): VNode | null {
  const { scene, orders } = props;
  const [{ giver, holder }, setChosen] = useState<Record<string, NamedKey | undefined>>({});
  const { proxies = [], members = [], arrangements } = scene.status ?? {};
  if (!arrangements || (!isEditable && proxies.length === 0)) return null;
  const { maxProxies } = arrangements;
  const record = (event: Event): void => {
    event.preventDefault();
    orders.direct('proxies', async (direct) => {
      if (!giver || !holder) throw objection(chairWords.picker.none);
      if (giver.key === holder.key) throw objection(words.own);
      if (members.some(({ key, isPresent }) => isPresent && key === giver.key))
        throw objection(words.present(giver.name));
      const held = proxies.filter(
        (it) =>
          !it.span.until && members[it.holder]?.key === holder.key && members[it.giver]?.key !== giver.key,
      );
      if (held.length >= maxProxies) throw objection(words.full(holder.name, maxProxies));
      await direct({ type: 'grant', giver, holder });
      setChosen({});
    });
  };
  const picker = (part: 'giver' | 'holder', value: NamedKey | undefined): VNode => (
    <MemberPicker
      {...props}
      label={words[part]}
      value={value}
      onChange={(member) => setChosen((old) => ({ ...old, [part]: member }))}
    />
  );
  return (
    <section aria-label={words.title}>
      <h2>{words.title}</h2>
      {isEditable && <p class="muted">{maxProxies > 0 ? words.why : words.none}</p>}
      {proxies.length > 0 && (
        <ul class="rows agenda">
          {proxies.map(({ giver, holder, state, span }, at) => {
            const line = words.line(nameOf(giver, scene.names), nameOf(holder, scene.names));
            const end = (): void =>
              orders.direct('proxies', (direct) =>
                direct({ type: 'revoke', giver: members[giver]?.key ?? '' }),
              );
            return (
              <li key={at} class={span.until ? 'done' : undefined}>
                <span>
                  <bdi>{line}</bdi>
                  {(scene.stage !== 'convened' || state !== 'waiting') && (
                    <span class="hint">{meetingWords.minutes.proxyStates[state]}</span>
                  )}
                </span>
                {isEditable && !span.until && (
                  <button
                    type="button"
                    class="quiet"
                    aria-label={chairWords.agenda.named(words.end, line)}
                    aria-disabled={orders.busy}
                    onClick={end}
                  >
                    {words.end}
                  </button>
                )}
              </li>
            );
          })}
        </ul>
      )}
      {isEditable && maxProxies > 0 && (
        <details>
          <summary>{words.summary}</summary>
          <form noValidate onSubmit={record}>
            {picker('giver', giver)}
            {picker('holder', holder)}
            <button type="submit" aria-disabled={orders.busy}>
              {words.record}
            </button>
          </form>
        </details>
      )}
      {orders.fate('proxies')}
    </section>
  );
}
