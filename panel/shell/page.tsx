import { effect } from '@preact/signals'
import { render } from 'preact'
import { LANGUAGES } from '../../src/core/language.ts'
import { withStorage } from '../data/chosen-card.ts'
import { cleaned, language, status, t } from '../data/index.ts'
import { App } from './app.tsx'
import { keepPageAvailable } from './updates.ts'

const LANGUAGE_KEY = 'keepsake.language'

/** DSH's language, as last heard; the browser's until then. */
function followLanguage(): void {
  const heard = status.value?.language
  if (heard) withStorage((storage) => storage.setItem(LANGUAGE_KEY, heard))
  const wanted = heard ?? withStorage((storage) => storage.getItem(LANGUAGE_KEY)) ?? navigator.language
  language.value = LANGUAGES.find((each) => wanted.startsWith(each)) ?? 'en'
}

export function showPage(root: HTMLElement): void {
  effect(followLanguage)
  effect(() => {
    document.documentElement.lang = t('zh-CN', 'en')
    document.title = t('念念', 'Keepsake')
  })
  render(<App place="page" />, root)
  effect(() => {
    if (!cleaned.value)
      keepPageAvailable().catch((error) => console.warn('[keepsake] this page will not open offline:', error))
  })
}
