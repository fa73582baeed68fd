import type { JSX } from 'preact'
import { dice, inArm, type Place } from '../../src/core/graph/places.ts'
import { CHAPTERS } from '../../src/core/records.ts'
import type { Overview } from '../../worker/contract.ts'
import { COLOURS } from '../stars/palette.ts'

/** A path of dots, seen from a slant. */
const dots = (places: Place[]): string =>
  places.map(([x, y, z]) => `M${(x * 200).toFixed(1)} ${(z * 118 - y * 120).toFixed(1)}h.01`).join('')

const ARMS = CHAPTERS.map((chapter, arm) => {
  const roll = dice(chapter)
  const scatter = (count: number, spread: number): string =>
    dots(Array.from({ length: count }, () => inArm(arm, roll, spread)))
  return { chapter, haze: scatter(26, 0.4), dust: scatter(110, 1.5) }
})

/** The latest memories where they stand in the star map, drawn flat so that home needs no WebGL. */
export function Glimpse({ stars }: Pick<Overview, 'stars'>): JSX.Element {
  const size = stars.length < 40 ? 4 : 2.6
  return (
    <svg viewBox="-280 -170 560 340" stroke-linecap="round" aria-hidden="true">
      <g transform="rotate(-12)">
        {ARMS.map(({ chapter, haze, dust }) => {
          const own = stars.filter((star) => star.chapter === chapter)
          const clear = dots(own.filter(({ light }) => light > 0.6).map(({ place }) => place))
          return (
            <g key={chapter} stroke={COLOURS[chapter]}>
              <path d={haze} stroke-width="30" opacity={own.length > 0 ? 0.3 : 0.18} style={{ filter: 'blur(13px)' }} />
              <path d={dust} stroke-width="0.9" opacity="0.5" />
              <path d={clear} stroke-width={size * 2.6} opacity="0.8" style={{ filter: 'blur(3px)' }} />
              <path d={dots(own.map(({ place }) => place))} stroke-width={size * 0.8} />
              <path d={clear} stroke="#fff" stroke-width={size * 0.8} opacity="0.85" />
            </g>
          )
        })}
      </g>
    </svg>
  )
}
