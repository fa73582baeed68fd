import { useEffect } from 'preact/hooks'
import { requestJson } from '../../../src/core/request.ts'
import { type Loaded, useLoad } from '../../data/use-load.ts'

const EVERY = 1000

/** A host route, asked again each second while it is on screen: background work changes it with no record changing. */
export function usePolled<Reply>(path: string): Loaded<Reply> {
  const loaded = useLoad(() => requestJson<Reply>('GET', path), [path])
  useEffect(() => {
    const timer = setInterval(() => document.hidden || loaded.reload(), EVERY)
    return () => clearInterval(timer)
  }, [])
  return loaded
}
