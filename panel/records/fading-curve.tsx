import { clarity, isLasting, strengthOf } from '../../src/core/memory/fading.ts'
import type { Memory } from '../../src/core/records/schema.ts'
import { DAY } from '../../src/core/time.ts'
import { formatDate, plural, t } from '../data/index.ts'
import { Hint, Section } from '../ui/index.ts'
import styles from './record.module.css'

const [WIDTH, HEIGHT] = [600, 90]
const STEPS = 24

/** The memory as it stood after each review, oldest first. The last is the memory itself. */
function stagesOf(memory: Memory): { from: number; was: Memory }[] {
  const first = { ...memory, pinned: false, strength: null, reviewedAt: null }
  const reviewed = memory.reviews.map(({ at, strength }) => ({ ...first, reviewedAt: at, strength }))
  return [...[first, ...reviewed].slice(0, -1), memory].map((was) => ({
    from: Date.parse(was.reviewedAt ?? was.at),
    was,
  }))
}

function lastingText({ importance }: Memory): string {
  return Math.round(importance) === 5
    ? t(
        '非常重要的记忆不会淡忘，角色总是先想起它。调低重要程度，就会照常淡忘。',
        "A vital memory doesn't fade, and comes to mind first. Lower its importance to let it fade.",
      )
    : t(
        '这条不会淡忘：它像是关于名字、健康、家人、怎么安慰你，或者每年都过的日子。把重要程度调到「不太重要」，就会照常淡忘。',
        "This doesn't fade: it seems to be about your name, health or family, how to comfort you, or a yearly date. Set its importance to Minor to let it fade.",
      )
}

export function FadingCurve({ memory, threshold }: { memory: Memory; threshold: number }): JSX.Element {
  if (isLasting(memory) && !memory.pinned) return <Hint>{lastingText(memory)}</Hint>
  const now = Date.now()
  const stages = stagesOf(memory)
  const start = Math.min(now, Date.parse(memory.at))
  const last = stages.at(-1)?.from ?? now
  const fadesAt = last - strengthOf(memory) * DAY * Math.log(threshold)
  const end = Math.max(now, last) + Math.max(now - start, 2.5 * strengthOf(memory) * DAY)
  const x = (time: number): number => ((time - start) / (end - start)) * WIDTH
  const y = (value: number): number => (1 - value) * HEIGHT
  const points = (was: Memory, from: number, to: number): string =>
    Array.from({ length: STEPS + 1 }, (_, step) => from + ((to - from) * step) / STEPS)
      .map((time) => `${x(time).toFixed(1)},${y(clarity(was, time)).toFixed(1)}`)
      .join(' ')
  const past = stages.map(({ from, was }, index) => points(was, from, stages[index + 1]?.from ?? now)).join(' ')

  const percent = Math.round(clarity(memory, now) * 100)
  const reviews = memory.reviews.length
  const standing = t(
    `现在清晰度 ${percent}%，复习过 ${reviews} 次。`,
    `${percent}% clear now, after ${plural(reviews, 'review')}. `,
  )
  const willFade = !memory.pinned && Number.isFinite(fadesAt) && fadesAt > now
  const outlook = willFade
    ? t(`再不提起的话，大约 ${formatDate(fadesAt)} 淡忘。`, `Left alone, it fades around ${formatDate(fadesAt)}.`)
    : ''
  return (
    <Section
      title={t('淡忘曲线', 'Fading')}
      tip={t(
        '记忆会随时间变淡。每次复习或被想起（图上的圆点）都让它重新清晰，而且淡得更慢。',
        'Memories fade with time. Each review or recall (a dot) makes one clear again, and slower to fade.',
      )}
    >
      <svg class={styles.curve} viewBox={`0 -6 ${WIDTH} ${HEIGHT + 24}`} role="img" aria-label={standing}>
        <line x2={WIDTH} y1={HEIGHT} y2={HEIGHT} />
        <line x2={WIDTH} y1={y(threshold)} y2={y(threshold)} stroke-dasharray="3 3" />
        <line x1={x(now)} x2={x(now)} y2={HEIGHT} />
        <polygon points={`0,${HEIGHT} ${past} ${x(now)},${HEIGHT}`} fill="currentColor" opacity="0.1" />
        <g fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round">
          <polyline points={past} />
          <polyline points={points(memory, now, end)} stroke-dasharray="2 5" stroke-linecap="round" />
        </g>
        {memory.reviews.map(({ at }) => (
          <circle key={at} cx={x(Date.parse(at))} r="3.5" fill="currentColor">
            <title>{formatDate(at)}</title>
          </circle>
        ))}
        <text y={HEIGHT + 16}>{formatDate(start)}</text>
        <text x={x(now) + 5} y={HEIGHT - 14}>
          {t('今天', 'Today')}
        </text>
        <text x={WIDTH} y={HEIGHT + 16} text-anchor="end">
          {formatDate(end)}
        </text>
      </svg>
      <Hint>{standing + outlook}</Hint>
    </Section>
  )
}
