/** Keeps the meeting's list and rules on the log in step with this browser's. */
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { failureOf, objection } from '../failure.ts';
import type { Issued } from '../storage/organiser.ts';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { useTyped } from '../ui/useTyped.ts';
import { chairWords } from '../words/organiser/index.ts';
import { type Chairing, type Direct, Order } from './chairing.tsx';
import { SettingsFields, settingsOf, typedSettings } from './SettingsFields.tsx';

const words = chairWords.settings;
/** Members who enrol at the door are taken onto the list together. */
const GATHERING_MILLIS = 3_000;

type Props = Chairing & { register: Issued };

/** Removing members can leave fewer than the quorum. The order then says so, and the quorum must stay open to change. */
const ifQuorumTooHigh =
  <T,>(instead: T) =>
  (error: unknown): T => {
    const { type } = failureOf(error).reason ?? {};
    if (type === 'high-quorum' || type === 'high-weight-quorum') return instead;
    throw error;
  };

/** Unless the log has them already. */
async function arrange({ context, issued }: Chairing, direct: Direct): Promise<void> {
  if (!(await context.service.meetings.isArranged(issued.id))) await direct({ type: 'arrange' });
}

/**
 * A change to the list that is made on this page follows by itself. Any other difference takes a press, since this
 * browser may have an old list, and would then put members off it. The rules are taken from the log.
 */
export function Arranging({ enrolments, ...props }: Props & { enrolments: number }): VNode {
  const { context, issued, scene, orders, register, onChanged } = props;
  const [isStated, isEarly] = [scene.status?.arrangements !== undefined, scene.stage === 'convened'];
  const mark = `${[register.revision, isEarly && isStated ? 0 : enrolments, register.isChanging]}`;
  const own = `${[register.revision, enrolments]}`;
  const { value: found } = useTask(async () => {
    if (orders.busy || register.isChanging) return { mark, own, isArranged: undefined };
    if (await context.service.meetings.takeSettings(issued.id)) onChanged();
    return {
      mark,
      own,
      isArranged: await context.service.meetings.isArranged(issued.id).catch(ifQuorumTooHigh(false)),
    };
  }, [mark, orders.busy, JSON.stringify(scene.status?.arrangements)]);
  const [inStepAt, tried] = [useRef<string | undefined>(undefined), useRef('')];
  const isBehind = found?.mark === mark && found.isArranged === false && !orders.busy;
  if (found?.isArranged) inStepAt.current = found.own;
  else if (!isStated) inStepAt.current = '';
  const isOwnChange = inStepAt.current !== undefined && inStepAt.current !== own;
  const follows = isBehind && isOwnChange && tried.current !== mark;
  useEffect(() => {
    const follow = (): void => {
      tried.current = mark;
      orders.direct('top', (direct) => arrange(props, direct));
    };
    const timer = follows ? setTimeout(follow, isStated && enrolments > 0 ? GATHERING_MILLIS : 0) : undefined;
    return () => clearTimeout(timer);
  }, [follows, mark]);
  // A press waits its turn, since the order above can begin at any moment.
  const [isAsked, setAsked] = useState(false);
  useEffect(() => {
    if (!isAsked || orders.busy || !isEarly) return;
    orders.direct('opening', async (direct) => {
      setAsked(false);
      await arrange(props, direct);
      await direct({ type: 'open' });
    });
  }, [isAsked, orders.busy]);
  return (
    <>
      {isBehind && !follows && (
        <Notice tone="warning" title={words.differs.title}>
          <p>{words.differs.text}</p>
          <Order orders={orders} spot="top" direction={{ type: 'arrange' }}>
            {words.differs.update}
          </Order>
        </Notice>
      )}
      {isEarly && (
        <section class="card">
          <p>{chairWords.page.opening.text}</p>
          <button type="button" class="primary" aria-disabled={orders.busy} onClick={() => setAsked(true)}>
            {chairWords.page.opening.open}
          </button>
          {orders.fate('opening')}
        </section>
      )}
    </>
  );
}

export function Settings(props: Props): VNode {
  const { context, issued, scene, orders, register, onChanged } = props;
  const [draft, setDraft] = useTyped(`settings/${issued.id}`, typedSettings(issued.meeting?.settings ?? {}));
  const [saved, setSaved] = useState<typeof draft>();
  const isWeighted = Boolean(register.weight);
  const kept = JSON.stringify(issued.meeting?.settings);
  const shown = useRef(kept);
  useEffect(() => {
    // They have come from the log, and not from this form.
    if (shown.current !== kept && !orders.busy) setDraft(typedSettings(issued.meeting?.settings ?? {}));
    shown.current = kept;
  }, [kept]);
  const save = (event: Event): void => {
    event.preventDefault();
    orders.direct('settings', async (direct) => {
      // The rules are stated together with the list, and an old one would put members out of the meeting.
      const wasArranged = await context.service.meetings
        .isArranged(issued.id)
        .catch(ifQuorumTooHigh(undefined));
      if (scene.stage === 'open' && wasArranged === false) throw objection(words.differs.title);
      await context.service.meetings.saveSettings(
        issued.id,
        settingsOf(draft, isWeighted, context.meetingLimits),
      );
      onChanged();
      if ((await context.service.meetings.isArranged(issued.id)) === false) await direct({ type: 'arrange' });
      setSaved(draft);
    });
  };
  return (
    <details>
      <summary>{words.title}</summary>
      <form noValidate onSubmit={save}>
        <SettingsFields
          {...{ draft, isWeighted }}
          onChange={(changes) => setDraft((old) => ({ ...old, ...changes }))}
        />
        <div class="actions">
          <button type="submit" aria-disabled={orders.busy}>
            {words.save}
          </button>
        </div>
        <p role="status">{saved === draft && words.saved}</p>
        {orders.fate('settings')}
      </form>
    </details>
  );
}
