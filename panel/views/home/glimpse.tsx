import { dice, inArm, type Place } from '../../../src/core/graph/places.ts'
import { CHAPTERS } from '../../../src/core/records/kinds.ts'
import type { Chapter } from '../../../src/core/records/schema.ts'
import type { Overview } from '../../../worker/contract.ts'
import { COLOURS } from '../stars/palette.ts'

/** A path of dots, seen from a slant. */
const dots = (places: Place[]): string =>
  places.map(([x, y, z]) => `M${(x * 200).toFixed(1)} ${(z * 118 - y * 120).toFixed(1)}h.01`).join('')

const dotsOf = (stars: Overview['stars'], chapter: Chapter): string =>
  dots(stars.filter((star) => star.chapter === chapter).map(({ place }) => place))

const BLURS = { haze: 17, glow: 3 }

const ARMS = CHAPTERS.map((chapter, arm) => {
  const roll = dice(chapter)
  const scatter = (count: number, spread: number): string =>
    dots(Array.from({ length: count }, () => inArm(arm, roll, spread)))
  return { chapter, haze: scatter(22, 0.7), dust: scatter(220, 1.4) }
})

/** The latest memories where they stand in the star map, drawn flat so that home needs no WebGL. */
export function Glimpse({ stars }: Pick<Overview, 'stars'>): JSX.Element {
  const size = stars.length < 40 ? 4 : 2.6
  const clear = stars.filter(({ light }) => light > 0.6)
  return (
    <svg viewBox="-280 -170 560 340" stroke-linecap="round" aria-hidden="true">
      {Object.entries(BLURS).map(([name, radius]) => (
        <filter
          key={name}
          id={`keepsake-${name}`}
          filterUnits="userSpaceOnUse"
          x="-340"
          y="-240"
          width="680"
          height="480"
        >
          <feGaussianBlur stdDeviation={radius} />
        </filter>
      ))}
      <g transform="rotate(-12)">
        <g filter="url(#keepsake-haze)" stroke-width="19" opacity="0.44">
          {ARMS.map(({ chapter, haze }) => (
            <path key={chapter} d={haze} stroke={COLOURS[chapter]} />
          ))}
        </g>
        <g filter="url(#keepsake-glow)" stroke-width={size * 2.6}>
          {CHAPTERS.map((chapter) => (
            <path key={chapter} d={dotsOf(clear, chapter)} stroke={COLOURS[chapter]} />
          ))}
        </g>
        {ARMS.map(({ chapter, dust }) => (
          <g key={chapter} stroke={COLOURS[chapter]}>
            <path d={dust} stroke-width="0.9" opacity="0.6" />
            <path d={dotsOf(stars, chapter)} stroke-width={size * 0.8} />
            <path d={dotsOf(clear, chapter)} stroke="#fff" stroke-width={size * 0.8} opacity="0.85" />
          </g>
        ))}
      </g>
    </svg>
  )
}
