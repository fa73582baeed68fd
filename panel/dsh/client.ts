// The script that DSH loads. It only claims slots: all that is drawn comes from embed.js, so no fault of ours blanks DSH.

import type { InferRequestType } from 'hono/client'
import { createElement, useLayoutEffect, useRef } from 'react'
import type { host } from '../../src/client/host.ts'
import type { Language } from '../../src/core/language.ts'
import { systemZone } from '../../src/core/time.ts'
import { fillSlots, type Island, safely } from './slots.ts'
import type { ClientContext, Embed } from './types.ts'

const EMBED = '/keepsake/embed.js'

export const inject = ['slots', 'locale']

function start(ctx: ClientContext): () => void {
  const language = (): Language => (ctx.locale.getLocale().active.startsWith('zh') ? 'zh' : 'en')
  const complain = (error: unknown): undefined => void console.error('[keepsake]', error)
  const loading: Promise<Embed | undefined> = import(/* @vite-ignore */ EMBED).catch(complain)
  const withEmbed = (use: (embed: Embed) => void): void =>
    void loading.then((embed) => embed && use(embed)).catch(complain)

  const island: Island = (name, read) => (slotProps) => {
    const box = useRef<HTMLElement>(null)
    const props = read(slotProps)
    useLayoutEffect(() => {
      const element = box.current as HTMLElement
      withEmbed((embed) => embed.draw(element, name, props))
    }, Object.values(props))
    useLayoutEffect(() => {
      const element = box.current as HTMLElement
      return () => withEmbed((embed) => embed.clear(element))
    }, [])
    return createElement('div', { ref: box, className: 'keepsake', style: { display: 'contents' } })
  }

  function followLocale(): void {
    withEmbed((embed) => embed.setLanguage(language()))
    // By hand, since the client would otherwise be loaded twice.
    const locale: InferRequestType<typeof host.locale.$put>['json'] = { language: language(), zone: systemZone() }
    fetch('/keepsake/api/locale', { method: 'PUT', body: JSON.stringify(locale) }).catch(() => {})
  }
  followLocale()
  const unfollow = ctx.on('locale/change', followLocale)
  const emptySlots = fillSlots(ctx, island, (zh, en) => (language() === 'zh' ? zh : en))
  return () => {
    unfollow()
    emptySlots()
    withEmbed((embed) => embed.release())
  }
}

export function apply(ctx: ClientContext): void {
  safely(() => {
    ctx.effect(() => safely(() => start(ctx)))
    return () => {}
  })
}
