import { proxy } from 'comlink';
import type { Link } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Backend, startBackend } from './backend.ts';
import { type Failure, failureOf } from './failure.ts';
import { OrganiserPage } from './organiser/OrganiserPage.tsx';
import { ObserverPage } from './result/ObserverPage.tsx';
import { Crashed, Waiting } from './ui/Problem.tsx';
import { VoterPage } from './voter/VoterPage.tsx';

interface Session {
  backend: Backend;
  link: Link;
}

/** Reads a link, connects to its network and shows the page for its role. */
export function LinkPage({ fragment }: { fragment: string }): VNode {
  const [session, setSession] = useState<Session>();
  const [failure, setFailure] = useState<Failure>();
  const [crashed, setCrashed] = useState(false);

  useEffect(() => {
    const { backend, stop } = startBackend(() => setCrashed(true));
    backend.connect(fragment, new URL('.', location.href).href, proxy(setFailure)).then(
      (link) => setSession({ backend, link }),
      (error: unknown) => setFailure(failureOf(error)),
    );
    return stop;
  }, [fragment]);

  return (
    <>
      {crashed && <Crashed />}
      {session ? <RolePage {...session} fragment={fragment} /> : !crashed && <Waiting failure={failure} />}
    </>
  );
}

function RolePage({ backend, link, fragment }: Session & { fragment: string }): VNode {
  switch (link.role) {
    case 'organiser':
      return <OrganiserPage backend={backend} secret={link.secret} fragment={fragment} />;
    case 'voter':
      return <VoterPage backend={backend} link={link} />;
    case 'observer':
      return <ObserverPage backend={backend} link={link} />;
  }
}
