import type { ReadonlySignal } from '@preact/signals'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { reasonFor } from './language.ts'

export interface Loaded<Data> {
  /** The latest answer; it stays while the next one is on its way. */
  data: Data | undefined
  /** Why the latest attempt failed, or empty. */
  error: string
  reload: () => void
}

/** Runs `work` one at a time: calls that come meanwhile become a single further run. */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  let isStale = false
  async function run(): Promise<void> {
    try {
      while (isStale) {
        isStale = false
        await work()
      }
    } finally {
      running = undefined
    }
  }
  return () => {
    isStale = true
    running ??= run()
    return running
  }
}

/** Loads now, when `deps` change and when `trigger` does. Answers to an earlier `deps` are dropped. */
export function useLoad<Data>(
  load: () => Promise<Data>,
  deps: unknown[],
  trigger?: ReadonlySignal<unknown>,
): Loaded<Data> {
  const [state, setState] = useState<Omit<Loaded<Data>, 'reload'>>({ data: undefined, error: '' })
  const reload = useRef(() => {})
  useLayoutEffect(() => {
    let isCurrent = true
    const ask = coalesce(async () => {
      try {
        const data = isCurrent ? await load() : undefined
        if (isCurrent) setState({ data, error: '' })
      } catch (error) {
        if (isCurrent) setState(({ data }) => ({ data, error: reasonFor(error) }))
      }
    })
    reload.current = ask
    const unsubscribe = trigger ? trigger.subscribe(() => void ask()) : void ask()
    return () => {
      isCurrent = false
      unsubscribe?.()
    }
  }, deps)
  return { ...state, reload: () => reload.current() }
}
