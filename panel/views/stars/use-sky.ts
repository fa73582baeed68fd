import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { type SkyEvents, SkyRenderer } from './renderer.ts'

const TYPING_PAUSE = 160
const REPLAY_TIME = 7000

/** Starts a renderer on the canvas and plates inside `frame`. It is null where there is no WebGL. */
export function useRenderer(frame: { current: HTMLElement | null }, events: SkyEvents): SkyRenderer | null | undefined {
  const [renderer, setRenderer] = useState<SkyRenderer | null>()
  // The renderer keeps one object, which always holds the latest handlers.
  const latest = Object.assign(useRef(events).current, events)
  useLayoutEffect(() => {
    let started: SkyRenderer | null | undefined
    // Mounting, starting WebGL and showing the sky each get a task, since together they would stall the page.
    let timer = setTimeout(() => {
      const canvas = frame.current?.querySelector('canvas')
      const context = canvas?.getContext('webgl2', { alpha: false, depth: false, powerPreference: 'low-power' })
      started = context ? new SkyRenderer(context, frame.current as HTMLElement, latest) : null
      timer = setTimeout(() => setRenderer(started))
    })
    return () => {
      clearTimeout(timer)
      started?.release()
    }
  }, [frame])
  return renderer
}

/** Turns ids into the numbers of the stars that have them. */
export function useNumbers(sky: Sky, ids: string[] | undefined): number[] | undefined {
  const isNeeded = Boolean(ids?.length)
  const numbers = useMemo(() => new Map(isNeeded ? sky.ids.map((id, star) => [id, star]) : []), [sky, isNeeded])
  return useMemo(() => ids?.map((id) => numbers.get(id)).filter((star) => star !== undefined), [ids, numbers])
}

interface Found {
  text: string
  ids: string[]
}

/** What matches the text, asked again when the sky changes. */
export function useFound(text: string, sky: Sky, search: (text: string) => Promise<string[]>): Found | undefined {
  const [found, setFound] = useState<Found>()
  useEffect(() => {
    if (!text) return setFound(undefined)
    let isCurrent = true
    const timer = setTimeout(async () => {
      const ids = await search(text)
      if (isCurrent) setFound({ text, ids })
    }, TYPING_PAUSE)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [text, sky, search])
  return found
}

export interface Replay {
  /** How many of the oldest stars are in the sky. */
  born: number
  isPlaying: boolean
  seek(born: number): void
  toggle(): void
}

export function useReplay(total: number): Replay {
  // Null is the present, which takes in new stars as they come.
  const [until, setUntil] = useState<number | null>(null)
  const [from, setFrom] = useState<number | null>(null)
  useEffect(() => {
    if (from === null) return
    const start = performance.now()
    let frame = requestAnimationFrame(function play() {
      const born = from + Math.floor(((performance.now() - start) / REPLAY_TIME) * total)
      setUntil(born < total ? born : null)
      if (born < total) frame = requestAnimationFrame(play)
      else setFrom(null)
    })
    return () => cancelAnimationFrame(frame)
  }, [from, total])
  return {
    born: Math.min(until ?? total, total),
    isPlaying: from !== null,
    seek(born) {
      setFrom(null)
      setUntil(born < total ? born : null)
    },
    toggle: () => setFrom(from === null ? (until ?? 1) : null),
  }
}
