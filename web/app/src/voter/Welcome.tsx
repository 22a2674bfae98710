import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Screen } from '../ui/Screen.tsx';
import { voterWords } from '../words/voter.ts';
import { Details } from './Details.tsx';

const { welcome, privacy } = voterWords;

export function Welcome(props: { state: VoterState; network: string; onStart: () => void }): VNode {
  const { form, closesAt } = props.state.poll;
  return (
    <Screen title={form.title} context={welcome.context}>
      {form.description && (
        <p class="prose" dir="auto">
          {form.description}
        </p>
      )}
      <p class="muted">{welcome.summary(form.questions.length, closesAt)}</p>
      <Privacy {...privacy} />
      <div class="actions">
        <button type="button" class="primary" onClick={props.onStart}>
          {welcome.start}
        </button>
      </div>
      <Details state={props.state} network={props.network} />
    </Screen>
  );
}

export function Privacy({ title, points }: { title: string; points: string[] }): VNode {
  return (
    <section class="card">
      <h2>{title}</h2>
      <ul class="points">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </section>
  );
}
