import { type ReadonlySignal, signal } from '@preact/signals'
import { useEffect } from 'preact/hooks'

const EVERY = 1500

const pulse = signal(0)

/** Has whatever follows the host ask it now. */
export function beat(): void {
  if (!document.hidden) pulse.value++
}

/** For `useLoad` on what only the host knows. It polls, since a stream per tab would use up the browser's six connections. */
export function usePulse(): ReadonlySignal<number> {
  useEffect(() => {
    const timer = setInterval(beat, EVERY)
    const onShown = (): void => beat()
    document.addEventListener('visibilitychange', onShown)
    return () => {
      clearInterval(timer)
      document.removeEventListener('visibilitychange', onShown)
    }
  }, [])
  return pulse
}
