import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { commonWords as words } from '../words/index.ts';
import { chooseLanguage, LANGUAGES, type Language, language, requireEnglish } from '../words/language.ts';

export function LanguagePicker(): VNode {
  return (
    <>
      {words.provenance && <p class="hint provenance">{words.provenance}</p>}
      <select
        class="language"
        aria-label={words.language}
        value={language}
        onChange={(event) => chooseLanguage(event.currentTarget.value as Language)}
      >
        {Object.entries(LANGUAGES).map(([code, name]) => (
          <option key={code} value={code} lang={code}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

/** A page that has no translation, and so shows its shared parts in English too. */
export function English({ children }: { children: ComponentChildren }): VNode {
  useLayoutEffect(requireEnglish);
  return <div class="english">{children}</div>;
}
